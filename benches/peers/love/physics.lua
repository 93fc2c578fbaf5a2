-- The bodies of common/world.rs in Box2D, with a tile to the metre. They draw nothing.
local bench = require("bench")
local physics = love.physics
local TILE, FLOOR, FRICTION = bench.TILE, 38, 0.5

local function pit(n, isBumpy)
  physics.setMeter(TILE)
  local world, random = physics.newWorld(0, 400), bench.rng(777)
  local width = math.floor(n / (isBumpy and 2 or 20)) + 2
  local ground = physics.newBody(world)
  local function add(body, shape) physics.newFixture(body, shape):setFriction(FRICTION) end
  if isBumpy then
    local function top(x) return (x == 0 or x == width - 1) and 0 or FLOOR - (x % 9 == 0 and 1 or 0) end
    local points = {}
    for x = 1, width - 1 do
      if top(x) ~= top(x - 1) then
        for _, at in ipairs({ x, top(x - 1), x, top(x) }) do points[#points + 1] = at * TILE end
      end
    end
    add(ground, physics.newChainShape(false, points))
  else
    for _, slab in ipairs({ { 0, FLOOR, width, 2 }, { 0, 0, 1, FLOOR }, { width - 1, 0, 1, FLOOR } }) do
      local x, y, w, h = unpack(slab)
      add(ground, physics.newRectangleShape((x + w / 2) * TILE, (y + h / 2) * TILE, w * TILE, h * TILE))
    end
  end
  local shapes, bodies = { [0] = physics.newCircleShape(6), physics.newRectangleShape(11, 11) }, {}
  for i = 0, n - 1 do
    local x, y = i % (width - 2) * TILE + 22 + random(0, 4), 560 - math.floor(i / (width - 2)) * TILE
    bodies[i] = physics.newBody(world, x, y, "dynamic")
    add(bodies[i], shapes[i % 2])
  end
  local function step()
    for _ = 1, n / 100 do
      local body = bodies[math.floor(random(0, n))]
      local vx, vy = body:getLinearVelocity()
      body:setLinearVelocity(vx, vy - 100)
    end
    world:update(1 / 60)
    local sum = 0
    for i = 0, n - 1 do sum = sum + bodies[i]:getY() end
    return sum / n
  end
  for _ = 1, 120 do step() end
  return step
end

return {
  heap = function(n) return pit(n, false) end,
  terrain = function(n) return pit(n, true) end,
}
