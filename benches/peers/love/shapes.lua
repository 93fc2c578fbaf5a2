-- Text, polygons and polylines.
local bench = require("bench")
local g = love.graphics
local scenes = {}

-- All labels go into one Text, which is one draw call.
local function labels(n, change)
  local movers, text, frame = bench.movers(n), g.newText(bench.font()), 0
  local colored = { { 1, 1, 1, 0.8 }, "" }
  return function()
    frame = frame + change
    text:clear()
    for i = 1, n do
      local m, color = movers[i], colored[1]
      bench.step(m)
      color[1], color[2], color[3], colored[2] = m.r, m.g, m.b, bench.label(i - 1, frame)
      text:add(colored, math.floor(m.x + 0.5), math.floor(m.y + 0.5))
    end
  end, function() g.draw(text) end
end
function scenes.text(n) return labels(n, 1) end
scenes["text-still"] = function(n) return labels(n, 0) end

-- LÖVE gathers these calls, and hands them to GL when it presents.
local function stars(n, alpha, draw)
  local movers, points = bench.movers(n), {}
  return function()
    for i = 1, n do
      local m = movers[i]
      bench.step(m)
      bench.star(m.x, m.y, points)
      g.setColor(m.r, m.g, m.b, alpha)
      draw(points)
    end
  end, function() end
end

function scenes.polygons(n)
  return stars(n, 0.8, function(points)
    for _, triangle in ipairs(love.math.triangulate(points)) do g.polygon("fill", triangle) end
  end)
end

function scenes.polylines(n)
  g.setLineWidth(3)
  g.setLineStyle("rough")
  return stars(n, 1, g.line)
end

return scenes
