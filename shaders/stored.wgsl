// The instances that the CPU has written.

fn record_of(vertex_index: u32) -> Record {
    let first = draw.first_record + vertex_index / 4u * 2u;
    return unpack_record(data_at(first), data_at(first + 1u));
}
