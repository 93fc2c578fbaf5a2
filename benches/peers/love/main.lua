-- Each scene returns `update` (simulate and fill the SpriteBatch) and `draw` (the GL calls).
-- cpu_submit is `update` alone, because llvmpipe shades vertices inside the GL calls.
local bench = require("bench")
local g = love.graphics
local MAP, TILE = bench.MAP, bench.TILE
local step = bench.step
local scenes = {}
for _, module in ipairs({ "shapes", "effects", "physics" }) do
  for name, scene in pairs(require(module)) do scenes[name] = scene end
end

function scenes.sprites(n, cameraX, scale)
  local movers = bench.movers(n)
  local batch = g.newSpriteBatch(bench.image("sprite0"), math.max(n, 1), "stream")
  return function()
    batch:clear()
    for i = 1, n do
      local m = movers[i]
      step(m)
      batch:setColor(m.r, m.g, m.b, 0.8)
      if scale then batch:add(m.x, m.y, 0, scale) else batch:add(m.x, m.y) end
    end
  end, function() g.draw(batch, -(cameraX or 0), 0) end
end
scenes["sprites-offscreen"] = function(n) return scenes.sprites(n, bench.AWAY) end
scenes["sprites-zero"] = function(n) return scenes.sprites(n, 0, 0) end

function scenes.batch(n)
  local batch, scroll = g.newSpriteBatch(bench.image("sprite0"), math.max(n, 1), "static"), 0
  for _, m in ipairs(bench.movers(n)) do
    batch:setColor(m.r, m.g, m.b, 0.8)
    batch:add(m.x, m.y)
  end
  return function() scroll = scroll + 1 end, function() g.draw(batch, scroll, 0) end
end

-- Its vertices are built in `draw`, and so are left out of its CPU time.
function scenes.particles(n)
  local system = g.newParticleSystem(bench.image("sprite0"), n)
  system:setPosition(bench.W / 2, bench.H / 2)
  system:setParticleLifetime(0.999, 1)
  system:setEmissionRate(n)
  system:setSpread(2 * math.pi)
  system:setSpeed(100, 400)
  system:setLinearAcceleration(0, 200)
  system:setSizes(1, 0.25)
  system:setColors(1, 0.8, 0.2, 1, 1, 0, 0, 0)
  local function update() system:update(1 / 60) end
  for _ = 1, 60 do update() end
  return update, function() g.draw(system) end
end

-- Every draw flushes to GL, so there is no separate `update` to time.
function scenes.mixed(n)
  local movers, images = bench.movers(n), {}
  for i = 0, 15 do images[i] = bench.image("sprite" .. i) end
  return nil, function()
    for i = 1, n do
      local m = movers[i]
      step(m)
      g.setColor(m.r, m.g, m.b, 0.8)
      g.draw(images[(i - 1) % 16], m.x, m.y)
    end
  end
end

function scenes.sorted(n)
  local movers, sheet, quads = bench.movers(n), bench.image("sheet"), {}
  for i = 0, 15 do quads[i] = g.newQuad(i * 8, 0, 8, 8, sheet) end
  for i = 1, n do movers[i].quad = quads[(i - 1) % 16] end
  local batch = g.newSpriteBatch(sheet, math.max(n, 1), "stream")
  local function higher(a, b) return a.y < b.y end
  return function()
    for i = 1, n do step(movers[i]) end
    table.sort(movers, higher)
    batch:clear()
    for i = 1, n do
      local m = movers[i]
      batch:setColor(m.r, m.g, m.b, 0.8)
      batch:add(m.quad, m.x + 4, m.y + 4, m.x * 0.05, 1, 1, 4, 4)
    end
  end, function() g.draw(batch) end
end

local function tileWorld(zoom)
  local tileset, quads, map, view = bench.image("tiles"), {}, bench.map(), bench.view(zoom)
  for i = 1, 8 do quads[i] = g.newQuad(0, (i - 1) * TILE, TILE, TILE, tileset) end
  local function fill(batch, x0, y0, x1, y1)
    batch:clear()
    for _, layer in ipairs(map) do
      for y = y0, y1 do
        for x = x0, x1 do
          local tile = layer[y * MAP + x]
          if tile ~= 0 then batch:add(quads[tile], x * TILE, y * TILE) end
        end
      end
    end
  end
  local function camera()
    g.scale(1 / zoom)
    g.translate(-view.x, -view.y)
  end
  return tileset, map, view, fill, camera
end

-- One SpriteBatch, refilled with the visible tiles every frame.
function scenes.tiles(zoom)
  local tileset, map, view, fill, camera = tileWorld(zoom)
  local batch = g.newSpriteBatch(tileset, 2 * (view.w / TILE + 1) * (view.h / TILE + 1), "stream")
  local function dig(x, y) map[2][y * MAP + x] = 0 end
  return function()
    view.step(dig)
    fill(batch, view.visible(TILE))
  end, function()
    camera()
    g.draw(batch)
  end
end

-- One SpriteBatch per 32x32 chunk, refilled only when dug.
scenes["tiles-chunked"] = function(zoom)
  local tileset, map, view, fill, camera = tileWorld(zoom)
  local C, batches, clean, shown = 32, {}, {}, {}
  local function dig(x, y)
    map[2][y * MAP + x] = 0
    clean[math.floor(y / C) * MAP + math.floor(x / C)] = nil
  end
  return function()
    view.step(dig)
    shown = {}
    local x0, y0, x1, y1 = view.visible(C * TILE)
    for y = y0, y1 do
      for x = x0, x1 do
        local key = y * MAP + x
        if not clean[key] then
          batches[key] = batches[key] or g.newSpriteBatch(tileset, 2 * C * C)
          fill(batches[key], x * C, y * C, x * C + C - 1, y * C + C - 1)
          clean[key] = true
        end
        shown[#shown + 1] = batches[key]
      end
    end
  end, function()
    camera()
    for _, batch in ipairs(shown) do g.draw(batch) end
  end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(2)
end

-- The stock loop, less its 1 ms sleep.
function love.run()
  local args = love.arg.parseGameArguments(arg)
  local scene, n, frames = args[1], tonumber(args[2]), tonumber(args[3])
  assert(scenes[scene] and n and frames, "usage: love love SCENE N FRAMES")
  g.setDefaultFilter("nearest")
  local update, draw = scenes[scene](n)
  local presented = bench.recorder(scene, n, frames)
  return function()
    love.event.pump()
    for name in love.event.poll() do
      if name == "quit" then return 1 end
    end
    g.origin()
    g.clear(0, 0, 0)
    local submit, check
    if update then
      local start = bench.now()
      check = update()
      submit = bench.now() - start
    end
    if not draw then return presented(submit, 0, check) end
    draw()
    local drawCalls = g.getStats().drawcalls
    g.present()
    presented(submit, drawCalls)
  end
end
