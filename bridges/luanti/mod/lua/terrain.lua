-- Gives the library the mapblocks that it asks for, and keeps its copies true.
local biomes = require("biomes")
local doors = require("doors")
local edits = require("edits")
local native = require("native")
local nodes = require("nodes")
local players = require("players")
local state = require("state")

local terrain = {}

local SIDE = 16
local MICROSECONDS_A_STEP = 5000
local STEPS_TO_CHECK_ALL = 256
local READS_BETWEEN_COLLECTIONS = 64
local SECONDS_BETWEEN_REREADS = 2

---@type Vector[], table<number, boolean> The corners of the mapblocks given, and their hashes.
local given, is_given = {}, {}
---@type integer[]
local contents = {}
local hears_all_edits = false

---@param corner Vector
---@param opposite Vector
function terrain.changed(corner, opposite)
	if not state.problem then
		-- A door's top half changes with the node below it.
		native.refresh_chunks(vector.round(corner), vector.round(vector.offset(opposite, 0, 1, 0)))
	end
end

--- False if part of the mapblock is yet to be generated.
---@param corner Vector
---@return boolean
local function settle_contents(corner)
	local defined, ignore = nodes.defined, core.CONTENT_IGNORE
	local door_top = core.registered_nodes[doors.TOP] and core.get_content_id(doors.TOP)
	for index = 1, SIDE ^ 3 do
		local id = contents[index]
		if id == ignore then
			return false
		elseif id == door_top then
			local cell = index - 1
			local below = core.get_node(
				vector.offset(corner, cell % SIDE, math.floor(cell / SIDE) % SIDE - 1, math.floor(cell / SIDE ^ 2))
			).name
			contents[index] = doors.classify(below) and core.get_content_id(below) or core.CONTENT_AIR
		elseif not defined[id] then
			nodes.define_unknown(id)
		end
	end
	return true
end

local reads = 0

---@param corner Vector
local function give(corner)
	reads = reads + 1
	local manipulator = VoxelManip(corner, corner)
	manipulator:get_data(contents)
	if manipulator.close then
		manipulator:close()
	elseif reads % READS_BETWEEN_COLLECTIONS == 0 then
		-- The collector does not know of the 20 kB behind each.
		collectgarbage("step", 20 * READS_BETWEEN_COLLECTIONS)
	end
	if settle_contents(corner) and native.set_chunk(corner, contents, biomes.at(vector.add(corner, SIDE / 2))) then
		local hash = core.hash_node_position(corner)
		if not is_given[hash] then
			given[#given + 1], is_given[hash] = corner, true
		end
	end
end

local checked = 0

local function forget_unloaded()
	for _ = 1, math.ceil(#given / STEPS_TO_CHECK_ALL) do
		checked = checked % #given + 1
		local corner = given[checked]
		if not core.compare_block_status(corner, "loaded") then
			native.forget_chunk(corner)
			is_given[core.hash_node_position(corner)] = nil
			given[checked] = given[#given]
			given[#given] = nil
		end
	end
end

local rereads, next_reread = 0, 0.0

--- Catches, in time, the edits of a mod that took its own copy of a function before we wrapped it.
--- The 27 mapblocks round each player take turns.
local function reread_one()
	if not hears_all_edits and #players.list > 0 and state.now >= next_reread then
		rereads, next_reread = rereads + 1, state.now + SECONDS_BETWEEN_REREADS
		local player = players.list[math.floor(rereads / 27) % #players.list + 1]
		local offset = vector.new(rereads % 3 - 1, math.floor(rereads / 3) % 3 - 1, math.floor(rereads / 9) % 3 - 1)
		local pos = vector.round(vector.add(player.position, vector.multiply(offset, SIDE)))
		native.refresh_chunks(pos, pos)
	end
end

function terrain.step()
	forget_unloaded()
	reread_one()
	local deadline = core.get_us_time() + MICROSECONDS_A_STEP
	repeat
		local wanted = native.wanted_chunks()
		for _, corner in ipairs(wanted) do
			-- Reading one that is not loaded would load it.
			if core.compare_block_status(corner, "loaded") then
				give(corner)
			end
		end
	until #wanted == 0 or core.get_us_time() > deadline
end

function terrain.listen()
	hears_all_edits = edits.listen(terrain.changed)
end

return terrain
