-- The plain ways to shadows and to bloom, which LÖVE has no call for.
local bench = require("bench")
local g = love.graphics
local scenes = {}

local RADIUS = 120
local LAMP = [[
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  vec2 out_ = uv * 2.0 - 1.0;
  float left = max(1.0 - dot(out_, out_), 0.0);
  return vec4(color.rgb * left * left, 1.0);
}]]

-- The shadow of each edge that faces away from a lamp at (x, y).
local function shadows(rocks, x, y)
  local function edge(ax, ay, bx, by)
    if (ax - x) * (by - y) - (ay - y) * (bx - x) > 0 then
      g.polygon("fill", ax, ay, bx, by, bx + (bx - x) * 100, by + (by - y) * 100, ax + (ax - x) * 100, ay + (ay - y) * 100)
    end
  end
  for _, rock in ipairs(rocks) do
    local left, top, right, bottom = rock.x, rock.y, rock.x + rock.side, rock.y + rock.side
    if right > x - RADIUS and left < x + RADIUS and bottom > y - RADIUS and top < y + RADIUS then
      edge(left, top, right, top)
      edge(right, top, right, bottom)
      edge(right, bottom, left, bottom)
      edge(left, bottom, left, top)
    end
  end
end

-- For each lamp: its shadows go into the stencil, and it is added to a light map where they aren't.
-- The shadows are hard.
function scenes.lights(n)
  local movers, rocks, map = bench.movers(n), bench.rocks(), g.newCanvas()
  local lamp, pixel = g.newShader(LAMP), g.newImage(love.image.newImageData(1, 1))
  return nil, function()
    g.setCanvas({ map, stencil = true })
    g.clear(0, 0, 0)
    g.setBlendMode("add")
    for _, m in ipairs(movers) do
      bench.step(m)
      g.setScissor(m.x - RADIUS, m.y - RADIUS, 2 * RADIUS, 2 * RADIUS)
      g.stencil(function() shadows(rocks, m.x, m.y) end)
      g.setStencilTest("equal", 0)
      g.setShader(lamp)
      g.setColor(m.r * 0.2, m.g * 0.2, m.b * 0.2)
      g.draw(pixel, m.x - RADIUS, m.y - RADIUS, 0, 2 * RADIUS)
      g.setShader()
      g.setStencilTest()
    end
    g.setScissor()
    g.setCanvas()
    g.clear(1, 1, 1)
    g.setColor(1, 1, 1)
    g.setBlendMode("multiply", "premultiplied")
    g.draw(map)
    g.setBlendMode("alpha")
    g.setColor(0.2, 0.2, 0.2)
    for _, rock in ipairs(rocks) do g.rectangle("fill", rock.x, rock.y, rock.side, rock.side) end
  end
end

local BRIGHT = [[
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  vec4 own = Texel(image, uv);
  return own * smoothstep(0.6, 0.84, max(own.r, max(own.g, own.b)));
}]]
local BLUR = [[
uniform vec2 step_;
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  vec3 sum = vec3(0.0);
  float total = 0.0;
  for (float tap = -16.0; tap <= 16.0; tap += 1.0) {
    float weight = exp(-tap * tap / 72.0);
    sum += Texel(image, uv + step_ * tap).rgb * weight;
    total += weight;
  }
  return vec4(sum / total, 1.0);
}]]

-- What is bright, at half the size, is blurred across and down by 32 pixels, and added.
function scenes.bloom(isOn)
  local movers, image = bench.movers(300), bench.image("sprite0")
  g.setDefaultFilter("linear")
  local scene, glow, spare = g.newCanvas(1920, 1080), g.newCanvas(960, 540), g.newCanvas(960, 540)
  local bright, blur = g.newShader(BRIGHT), g.newShader(BLUR)
  local function pass(from, onto, shader, blend)
    g.setCanvas(onto)
    g.setShader(shader)
    g.setBlendMode(blend, "premultiplied")
    g.draw(from, 0, 0, 0, (onto or g).getWidth(onto) / from:getWidth())
  end
  return nil, function()
    g.setCanvas(scene)
    g.clear(0, 0, 0)
    g.setBlendMode("alpha")
    for _, m in ipairs(movers) do
      bench.step(m)
      g.setColor(m.r, m.g, m.b, 0.8)
      g.draw(image, m.x * 1.5, m.y * 1.5, 0, 3, 3, 4, 4)
    end
    g.setColor(1, 1, 1)
    if isOn > 0 then
      pass(scene, glow, bright, "replace")
      blur:send("step_", { 1 / 960, 0 })
      pass(glow, spare, blur, "replace")
      blur:send("step_", { 0, 1 / 540 })
      pass(spare, glow, blur, "replace")
      pass(glow, scene, nil, "add")
    end
    pass(scene, nil, nil, "replace")
  end
end

return scenes
