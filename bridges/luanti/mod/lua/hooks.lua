-- Other mods' callbacks. An error in one is logged, and stops nothing.
local Creature = require("creature")
local bodies = require("bodies")
local native = require("native")
local text = require("text")

local hooks = {}

---@class Event
---@field type string
---@field creature Creature?
---@field other Creature|ObjectRef|nil
---@field name string
---@field text string
---@field amount number
---@field pos Vector

---@alias Hook fun(event: Event)

---@type table<string, Hook[]> By the type of event.
hooks.listeners = {}
---@type table<string, Hook> By name in lower case.
hooks.actions = {}

---@param id Id
---@return Creature|ObjectRef|nil
local function party(id)
	local object = bodies.object_of(id)
	local key = not object and native.key_of(id)
	return key and Creature.new(key) or object
end

---@param hook Hook
---@param report Report
local function call(hook, report)
	-- The library tells a hit from the side of the victim, who is no creature.
	local actor, other = report.entity, report.other
	if report.type == "hit" then
		actor, other = other, actor
	end
	local key = actor == report.entity and report.key or native.key_of(actor)
	local worked, problem = xpcall(function()
		hook({
			type = report.type,
			creature = key and key ~= 0 and Creature.new(key) or nil,
			other = party(other),
			name = report.name,
			text = report.text,
			amount = report.amount,
			pos = vector.copy(report.position),
		})
	end, debug.traceback)
	if not worked then
		text.log("error", "a mod's callback for %s failed: %s", report.type, tostring(problem))
	end
end

---@param report Report
function hooks.run(report)
	local action = report.type == "signal" and hooks.actions[report.name:lower()]
	if action then
		call(action, report)
	end
	for _, listener in ipairs(hooks.listeners[report.type] or {}) do
		call(listener, report)
	end
end

return hooks
