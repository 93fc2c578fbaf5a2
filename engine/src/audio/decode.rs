//! Sound files to stereo frames, on symphonia.

use crate::base::error::{Error, Result};
use kira::Frame;
use std::{
    f32::consts::FRAC_1_SQRT_2,
    io::{Cursor, ErrorKind},
    sync::Arc,
};
use symphonia::core::{
    audio::{Channels, GenericAudioBufferRef, Position},
    codecs::audio::AudioDecoder,
    errors::Error as Fault,
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
    packet::Packet,
};

/// A WAV file that claims more frames than this was written to a pipe, before its length was known.
const UNKNOWN_LENGTH: u64 = 1 << 28;
const MAX_SAMPLE_RATE: u32 = 768_000;
/// A WAV file starts with this tag, and then its size.
const WAV_TAG: &[u8] = b"RIFF";
const WAV_SIZE_FIELD: std::ops::Range<usize> = 4..8;

/// A sound file's bytes.
#[derive(Clone)]
pub(crate) struct SoundFile {
    bytes: Arc<[u8]>,
}

impl SoundFile {
    pub fn new(mut bytes: Vec<u8>) -> Self {
        // Many programs get a WAV file's overall size wrong, and players ignore it. This is "unknown".
        if bytes.starts_with(WAV_TAG)
            && let Some(size) = bytes.get_mut(WAV_SIZE_FIELD)
        {
            size.fill(0xff);
        }
        Self {
            bytes: bytes.into(),
        }
    }
}

pub(crate) struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    pub sample_rate: u32,
    /// Whether the sound simply ends where the file does.
    is_open_ended: bool,
    /// The frames that a WAV file says it has, and has yet to give.
    frames_owed: u64,
    is_wav: bool,
    frames_decoded: u64,
    /// In its packets, decoded or not.
    frames_seen: u64,
    stated_length: Option<u64>,
    planes: Vec<Vec<f32>>,
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    let flac = if cfg!(feature = "flac") { ", FLAC" } else { "" };
    let mp3 = if cfg!(feature = "mp3") { ", MP3" } else { "" };
    let left_out = if cfg!(all(feature = "flac", feature = "mp3")) {
        ""
    } else {
        "; FLAC and MP3 need the cargo features `flac` and `mp3`"
    };
    Error::new(format!(
        "not a whole WAV{flac}{mp3} or Ogg Vorbis file ({cause}){left_out}"
    ))
}

impl Decoder {
    pub fn open(file: &SoundFile) -> Result<Self> {
        let bytes = Box::new(Cursor::new(file.bytes.clone()));
        let source = MediaSourceStream::new(bytes, Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe
            .probe(
                &Default::default(),
                source,
                Default::default(),
                Default::default(),
            )
            .map_err(unreadable)?;
        let track = reader
            .default_track(TrackType::Audio)
            .ok_or_else(|| unreadable("it has no sound track"))?;
        let format = track
            .codec_params
            .as_ref()
            .and_then(|format| format.audio())
            .ok_or_else(|| unreadable("its codec is unknown"))?;
        let Some(sample_rate @ 1..=MAX_SAMPLE_RATE) = format.sample_rate else {
            return Err(unreadable("its sample rate is missing or absurd"));
        };
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(format, &Default::default())
            .map_err(unreadable)?;
        let is_wav = file.bytes.starts_with(WAV_TAG);
        let length = track.num_frames.filter(|frames| *frames < UNKNOWN_LENGTH);
        let is_open_ended = if is_wav {
            length.is_none()
        } else {
            reader.format_info().short_name == "mp3"
        };
        let frames_owed = if is_wav { length.unwrap_or(0) } else { 0 };
        Ok(Self {
            track: track.id,
            reader,
            codec,
            sample_rate,
            is_open_ended,
            frames_owed,
            is_wav,
            frames_decoded: 0,
            frames_seen: 0,
            stated_length: length.filter(|frames| *frames > 0),
            planes: Vec::new(),
        })
    }

    fn next_packet(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Ok(Some(packet)) => {
                    self.frames_seen = self.frames_seen.saturating_add(packet.dur.get());
                    return Ok(Some(packet));
                }
                Ok(None) => return Ok(None),
                Err(Fault::IoError(error))
                    if error.kind() == ErrorKind::UnexpectedEof && self.is_open_ended =>
                {
                    return Ok(None);
                }
                Err(fault) => return Err(unreadable(fault)),
            }
        }
    }

    /// Adds the next stretch of sound to `frames`. False at the end.
    pub fn decode(&mut self, frames: &mut Vec<Frame>) -> Result<bool> {
        let Some(packet) = self.next_packet()? else {
            return if self.frames_owed == 0 {
                Ok(false)
            } else {
                Err(unreadable("it is cut short"))
            };
        };
        match self.codec.decode(&packet) {
            Ok(decoded) => {
                self.frames_owed = self.frames_owed.saturating_sub(decoded.frames() as u64);
                self.frames_decoded += decoded.frames() as u64;
                mix_down(&decoded, &mut self.planes, frames);
            }
            // An MP3 file that was cut from a longer one starts with frames that can't be decoded.
            Err(Fault::DecodeError(_)) if self.is_open_ended => {}
            Err(fault) => return Err(unreadable(fault)),
        }
        Ok(true)
    }

    /// Checks that the rest of the file is there, decoding no more than that takes. Gives the
    /// number of frames in all of it.
    pub fn check_rest(mut self) -> Result<u64> {
        if self.is_wav {
            // Its last packet can claim more than it holds, and decoding it is hardly more than a copy.
            let mut frames = Vec::new();
            while self.decode(&mut frames)? {
                frames.clear();
            }
            return Ok(self.frames_decoded);
        }
        while self.next_packet()?.is_some() {}
        // Symphonia 0.6.1 counts an MP3 file's padding in its packets, though it decodes none of it.
        Ok(self.frames_seen.min(self.stated_length.unwrap_or(u64::MAX)))
    }
}

/// How much of each channel goes to the left and to the right. Surround is mixed as ITU-R BS.775 has it.
fn shares(channels: &Channels, index: usize) -> Frame {
    let left = Position::FRONT_LEFT_CENTER | Position::REAR_LEFT | Position::SIDE_LEFT;
    let right = Position::FRONT_RIGHT_CENTER | Position::REAR_RIGHT | Position::SIDE_RIGHT;
    if channels.count() == 1 {
        return Frame::from_mono(1.0);
    }
    let position = match channels {
        Channels::Positioned(positions) if channels.count() > 2 => positions.iter().nth(index),
        _ => [Position::FRONT_LEFT, Position::FRONT_RIGHT]
            .get(index)
            .copied(),
    };
    match position {
        Some(Position::FRONT_LEFT) => Frame::new(1.0, 0.0),
        Some(Position::FRONT_RIGHT) => Frame::new(0.0, 1.0),
        Some(position) if left.contains(position) => Frame::new(FRAC_1_SQRT_2, 0.0),
        Some(position) if right.contains(position) => Frame::new(0.0, FRAC_1_SQRT_2),
        _ => Frame::from_mono(FRAC_1_SQRT_2),
    }
}

fn mix_down(decoded: &GenericAudioBufferRef, planes: &mut Vec<Vec<f32>>, frames: &mut Vec<Frame>) {
    decoded.copy_to_vecs_planar(planes);
    let start = frames.len();
    frames.resize(start + decoded.frames(), Frame::ZERO);
    for (index, plane) in planes.iter().enumerate() {
        let shares = shares(decoded.spec().channels(), index);
        for (frame, sample) in frames[start..].iter_mut().zip(plane) {
            if sample.is_finite() {
                *frame += shares * *sample;
            }
        }
    }
}
