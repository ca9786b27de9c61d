-- Hears of changes to the map.
local edits = {}

--- Before 5.7 no callback tells of them all, so the functions that make them are wrapped.
---@param changed fun(corner: Vector, opposite: Vector)
local function wrap_editors(changed)
	---@param owner table
	---@param name string
	---@param note function Gets the same arguments, once the call has succeeded.
	local function wrap(owner, name, note)
		local original = owner[name]
		owner[name] = function(...)
			local result = original(...)
			note(...)
			return result
		end
	end
	local function one(pos)
		changed(pos, pos)
	end
	local function many(positions)
		for _, pos in ipairs(positions) do
			changed(pos, pos)
		end
	end
	for _, name in ipairs({ "set_node", "add_node", "swap_node", "remove_node" }) do
		wrap(core, name, one)
	end
	wrap(core, "bulk_set_node", many)
	for _, name in ipairs({ "place_schematic", "spawn_tree" }) do
		wrap(core, name, function(pos)
			changed(vector.subtract(pos, 32), vector.add(pos, 32))
		end)
	end
	core.register_on_liquid_transformed(many)
	core.after(0, function()
		wrap(getmetatable(VoxelManip()), "write_to_map", function(manipulator)
			changed(manipulator:get_emerged_area())
		end)
	end)
end

--- Gives true if no change can go unheard.
---@param changed fun(corner: Vector, opposite: Vector)
---@return boolean
function edits.listen(changed)
	core.register_on_generated(function(corner, opposite)
		-- Trees and caves reach into the mapblocks around.
		changed(vector.subtract(corner, 16), vector.add(opposite, 16))
	end)
	if not core.register_on_mapblocks_changed then
		wrap_editors(changed)
		return false
	end
	core.register_on_mapblocks_changed(function(mapblocks)
		for hash in pairs(mapblocks) do
			local corner = vector.multiply(core.get_position_from_hash(hash), 16)
			changed(corner, vector.offset(corner, 15, 15, 15))
		end
	end)
	return true
end

return edits
