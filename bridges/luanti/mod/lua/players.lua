-- Mirrors the players into the library.
local items = require("items")
local native = require("native")
local state = require("state")

local players = {}

---@class Player: PlayerState
---@field object ObjectRef

---@type Player[] In no order.
players.list = {}

---@param object ObjectRef
function players.add(object)
	local name = object:get_player_name()
	table.insert(players.list, { object = object, name = name, position = object:get_pos() })
end

---@param object ObjectRef
function players.remove(object)
	for index, player in ipairs(players.list) do
		if player.object == object then
			table.remove(players.list, index)
			return player.id and native.remove(player.id)
		end
	end
end

---@param field "id"|"object"
---@param value Id|ObjectRef
---@return Player?
function players.find(field, value)
	for _, player in ipairs(players.list) do
		if player[field] == value then
			return player
		end
	end
end

local next_survey = 0.0

---@param player Player
---@param thorough boolean Also what seldom changes, and costs more to ask.
local function read(player, thorough)
	local object = player.object
	player.position, player.velocity = object:get_pos(), object:get_velocity()
	player.yaw, player.pitch = object:get_look_horizontal(), object:get_look_vertical()
	player.sneaking = bit.band(object:get_player_control_bits(), 64) ~= 0
	player.health = object:get_hp() * state.health_scale
	local held = object:get_wielded_item()
	player.held_item, player.held_count = items.id_of(held:get_name()), held:get_count()
	if thorough then
		player.max_health = object:get_properties().hp_max * state.health_scale
		player.immortal = (object:get_armor_groups().immortal or 0) ~= 0
	end
	player.max_health = math.max(player.max_health, player.health)
end

function players.step()
	local survey = state.now >= next_survey
	next_survey = survey and state.now + 1 or next_survey
	for _, player in ipairs(players.list) do
		read(player, survey or not player.max_health)
		local id = native.set_player(player)
		if player.id and not id then
			-- They are higher or deeper than the library's world reaches.
			native.remove(player.id)
		end
		player.id = id
	end
end

return players
