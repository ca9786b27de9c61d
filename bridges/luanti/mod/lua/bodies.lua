-- Mirrors other mods' entities, and dropped items, so that creatures can sense them.
local items = require("items")
local native = require("native")
local players = require("players")
local state = require("state")
local text = require("text")

local bodies = {}

local ITEM = "__builtin:item"
local MAX_ITEMS = 128

---@class Body: BodyState
---@field object ObjectRef
---@field floor number How far its feet are above its position.

---@type table<string, {role: string?, faction: string?}> By the entity's name.
bodies.registered = {}
---@type table<ObjectRef, Body>
local by_object = {}
---@type table<Id, Body>
local by_id = {}
local item_count = 0

---@param body Body
local function forget(body)
	by_object[body.object] = nil
	item_count = item_count - (body.item and 1 or 0)
	if body.id then
		by_id[body.id] = nil
		native.remove(body.id)
	end
end

---@param body Body
---@return string? problem
local function update(body)
	local object, entity = body.object, body.object:get_luaentity()
	if not entity then
		return forget(body)
	end
	body.position = vector.offset(object:get_pos(), 0, body.floor, 0)
	body.velocity, body.yaw = object:get_velocity(), object:get_yaw()
	if body.item then
		body.count = ItemStack(entity.itemstring):get_count()
	else
		-- Mobs often keep their health beside the engine's.
		body.health = math.max(tonumber(entity.health) or object:get_hp(), 0) * state.health_scale
		body.max_health = math.max(body.max_health or 1, body.health)
	end
	local id, problem = native.set_body(body)
	if not id then
		forget(body)
		return problem
	end
	by_id[body.id or id] = nil
	body.id, by_id[id] = id, body
end

---@param entity table
local function add(entity)
	local box = entity.object:get_properties().collisionbox
	local known = bodies.registered[entity.name] or {}
	---@type Body
	local body = { object = entity.object, floor = box[2], faction = known.faction }
	if entity.name == ITEM then
		body.item, item_count = items.id_of(ItemStack(entity.itemstring):get_name()), item_count + 1
	else
		body.role = known.role or "Stranger"
		body.width, body.height = box[4] - box[1], box[5] - box[2]
	end
	by_object[body.object] = body
	local problem = update(body)
	if problem and known.role then
		text.log("warning", "%s cannot pass for a %s: %s", entity.name, known.role, problem)
		known.role = nil
	end
end

--- The library's id for a player or an entity, which is mirrored from now on.
---@param object ObjectRef?
---@return Id?
function bodies.id_of(object)
	local entity = object and object:get_luaentity()
	if entity and not by_object[object] then
		add(entity)
	end
	local found = object and (by_object[object] or players.find("object", object))
	return found and found.id
end

---@param id Id
---@return ObjectRef?
function bodies.object_of(id)
	local found = by_id[id] or players.find("id", id)
	return found and found.object:get_pos() and found.object
end

--- A creature has picked up part of a dropped item.
---@param id Id
---@param count number
function bodies.take_item(id, count)
	local entity = by_id[id] and by_id[id].object:get_luaentity()
	if entity then
		local stack = ItemStack(entity.itemstring)
		stack:take_item(count)
		if stack:is_empty() then
			entity.itemstring = ""
			entity.object:remove()
		else
			entity:set_item(stack)
		end
	end
end

local next_survey = 0.0

function bodies.step()
	local survey = state.now >= next_survey
	for _, body in pairs(by_object) do
		-- Items mostly lie still, but one that a player has taken must go at once.
		if survey or not body.item or not body.object:get_luaentity() then
			update(body)
		end
	end
	if survey then
		next_survey = state.now + 1
		for _, entity in pairs(core.luaentities) do
			local wanted = bodies.registered[entity.name]
				or entity.name == ITEM and entity.itemstring ~= "" and item_count < MAX_ITEMS
			if wanted and not by_object[entity.object] and entity.object:get_pos() then
				add(entity)
			end
		end
	end
end

return bodies
