-- Chooses what a puppet plays. Luanti shows one animation at a time.
local state = require("state")

local animation = {}

local STILL = 0.15 -- nodes a second
local BLEND_SECONDS = 0.12
local SETTLING_SECONDS = 0.35

---@type table<Puppet, number> Those that play something once, and when it ends.
local gestures = {}
---@type table<Puppet, number> Those that have just slowed, and when their gait may follow.
local settling = {}

---@param puppet Puppet
---@return Animation?
local function choose(puppet)
	local known, speed = puppet.appearance.animations, puppet.speed / puppet.size
	if known[puppet.pose] then
		return known[puppet.pose]
	elseif puppet.speed < STILL then
		return known[puppet.status] or known.idle
	end
	local walk, run = known.walk, known.run
	if walk and run and walk.speed and run.speed then
		-- The margin keeps it from changing gait back and forth.
		local border = (walk.speed + run.speed) / 2 * (puppet.playing == run and 0.85 or 1)
		return speed > border and run or walk
	end
	return walk or run or known.idle
end

--- Keeps the feet from sliding.
---@param puppet Puppet
---@param chosen Animation
---@return number
local function rate_of(puppet, chosen)
	if not chosen.speed then
		return chosen.rate
	end
	return chosen.rate * math.min(math.max(puppet.speed / (chosen.speed * puppet.size), 0.5), 2.5)
end

--- One that slows only to turn, or at a step, should keep its gait.
---@param puppet Puppet
---@param chosen Animation
---@return boolean
local function is_settling(puppet, chosen)
	local slower = puppet.pose == "" and puppet.playing and (chosen.speed or 0) < (puppet.playing.speed or 0)
	local ends = slower and (settling[puppet] or state.now + SETTLING_SECONDS)
	settling[puppet] = ends and state.now < ends and ends or nil
	return settling[puppet] ~= nil
end

---@param puppet Puppet
function animation.update(puppet)
	local chosen = puppet.object and (not gestures[puppet] or puppet.pose == "die") and choose(puppet)
	if not chosen then
		settling[puppet] = nil
		return
	elseif is_settling(puppet, chosen) then
		return
	end
	local rate = rate_of(puppet, chosen)
	if chosen ~= puppet.playing then
		-- A herd that breathed in step would look mechanical.
		local own_pace = chosen.speed and 1 or 0.9 + puppet.key % 21 / 100
		puppet.object:set_animation(chosen.frames, rate * own_pace, BLEND_SECONDS, chosen.loop ~= false)
		puppet.playing, puppet.rate = chosen, rate
	elseif math.abs(rate - puppet.rate) > 0.3 * math.max(rate, puppet.rate) then
		puppet.object:set_animation_frame_speed(rate)
		puppet.rate = rate
	end
end

--- Plays an animation once, if the model has it.
---@param puppet Puppet?
---@param name string
function animation.gesture(puppet, name)
	local chosen = puppet and puppet.appearance.animations[name:lower()]
	if puppet and chosen and puppet.object and puppet.pose ~= "die" then
		puppet.object:set_animation(chosen.frames, chosen.rate, BLEND_SECONDS, false)
		puppet.playing = nil
		gestures[puppet] = state.now + (chosen.frames.y - chosen.frames.x) / chosen.rate
	end
end

function animation.step()
	for puppet, ends in pairs(gestures) do
		if state.now >= ends then
			gestures[puppet] = nil
			animation.update(puppet)
		end
	end
	for puppet, ends in pairs(settling) do
		if state.now >= ends then
			animation.update(puppet)
		end
	end
end

return animation
