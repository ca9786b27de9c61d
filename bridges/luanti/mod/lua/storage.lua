-- Keeps the creatures in the world's mod storage, region by region. A region is awake, with its
-- creatures in the library, while a player is near.
--
-- Luanti commits the storage between steps, and a checkpoint rewrites every waking region within
-- one step. So whenever the server is killed, each creature is stored in exactly one region. A death
-- is noted at once, lest the creature come back to drop its items again.
local native = require("native")
local players = require("players")
local state = require("state")
local text = require("text")

local storage = {}

local SIDE = 64
-- Wild creatures leave at 96 nodes, and so before they could be stored for good.
local WAKE_DISTANCE, SLEEP_DISTANCE = 96, 128
-- Checkpoints come this often, or as seldom as keeps them to this share of the time.
local LEAST_SECONDS, MOST_SECONDS, SHARE_OF_TIME = 5, 60, 0.001

local store = core.get_mod_storage()

---@class Region
---@field name string
---@field corner Vector
---@field stranded string The bytes of those that cannot come back yet, as when their mod is missing.
---@field problem string?
---@field stored boolean

---@type table<string, Region>
local awake = {}
---@type table<number, string> By a creature's key: the region that it is stored in.
local homes = {}

---@param corner Vector
---@param distance number
---@return boolean
local function is_near_a_player(corner, distance)
	local function gap(at, low)
		return math.max(low - at, at - low - SIDE, 0)
	end
	for _, player in ipairs(players.list) do
		local at = player.position
		if gap(at.x, corner.x) ^ 2 + gap(at.y, corner.y) ^ 2 + gap(at.z, corner.z) ^ 2 <= distance ^ 2 then
			return true
		end
	end
	return false
end

---@param region Region
---@param bytes string
local function restore(region, bytes)
	local dead = {}
	for key in store:get_string("dead " .. region.name):gmatch("%d+") do
		dead[tonumber(key)] = true
	end
	local stranded, keys, problem = native.restore_region(bytes, dead)
	for _, key in ipairs(keys) do
		homes[key] = region.name
	end
	if problem and problem ~= region.problem then
		text.log("warning", "some creatures near %s stay asleep: %s", region.name, problem)
	end
	region.stranded, region.problem = stranded, problem
end

---@param corner Vector
---@param even_if_empty boolean
local function wake(corner, even_if_empty)
	local name = core.pos_to_string(corner)
	if awake[name] then
		return
	end
	local stored = store:get("region " .. name)
	if stored or even_if_empty then
		awake[name] = { name = name, corner = corner, stranded = "", stored = stored ~= nil }
	end
	if stored then
		restore(awake[name], core.decode_base64(stored) or stored)
	end
end

---@param pos Vector
local function wake_around(pos)
	local low = vector.floor(vector.divide(vector.subtract(pos, WAKE_DISTANCE), SIDE))
	local high = vector.floor(vector.divide(vector.add(pos, WAKE_DISTANCE), SIDE))
	for x = low.x, high.x do
		for y = low.y, high.y do
			for z = low.z, high.z do
				local corner = vector.new(x * SIDE, y * SIDE, z * SIDE)
				if is_near_a_player(corner, WAKE_DISTANCE) then
					wake(corner, false)
				end
			end
		end
	end
end

---@param region Region
local function write(region)
	local sleeps = not is_near_a_player(region.corner, SLEEP_DISTANCE)
	local bytes, keys = native.save_region(region.corner, vector.add(region.corner, SIDE - 1), sleeps)
	if not bytes then
		return text.log("error", "the creatures near %s cannot be saved: %s", region.name, keys)
	end
	---@cast keys number[]
	bytes = bytes .. region.stranded
	if bytes ~= "" or region.stored then
		-- Luanti's older storage holds only text. An empty string deletes.
		store:set_string("region " .. region.name, core.encode_base64(bytes))
		region.stored = bytes ~= ""
	end
	if region.stranded == "" and store:contains("dead " .. region.name) then
		store:set_string("dead " .. region.name, "")
	end
	for _, key in ipairs(sleeps and {} or keys) do
		homes[key] = region.name
	end
	if sleeps or bytes == "" then
		awake[region.name] = nil
	end
end

local next_checkpoint = LEAST_SECONDS + 0.0

--- Stores every creature, and takes those that are far from all players out of the library.
function storage.checkpoint()
	local began = core.get_us_time()
	for _, region in pairs(awake) do
		if region.stranded ~= "" then
			restore(region, region.stranded)
		end
	end
	-- A creature may have walked into a sleeping region, whose own must not be overwritten.
	for _, corner in ipairs(native.occupied_regions(SIDE)) do
		wake(corner, true)
	end
	homes = {}
	for _, region in pairs(awake) do
		write(region)
	end
	local seconds = (core.get_us_time() - began) / 1e6
	next_checkpoint = state.now + math.min(math.max(seconds / SHARE_OF_TIME, LEAST_SECONDS), MOST_SECONDS)
end

---@param key number
function storage.strike_out(key)
	if homes[key] then
		local name = "dead " .. homes[key]
		store:set_string(name, ("%s %.0f"):format(store:get_string(name), key))
		homes[key] = nil
	end
end

---@type table<Player, Vector> Where each was when the regions round them were last woken.
local woken_at = setmetatable({}, { __mode = "k" })

function storage.wake_near_players()
	for _, player in ipairs(players.list) do
		if not woken_at[player] or vector.distance(woken_at[player], player.position) > 8 then
			woken_at[player] = player.position
			wake_around(player.position)
		end
	end
end

function storage.step()
	if state.now >= next_checkpoint then
		storage.checkpoint()
	end
end

return storage
