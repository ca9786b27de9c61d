-- Which of Wildkin's biomes, or which environment of a spawn file, a place belongs to.
local biomes = {}

---@type table<string, string> By the name of Luanti's biome.
biomes.registered = {}

-- For the rest, the first word that the name holds decides.
local GUESSES = {
	{ "under", "Caves" }, { "ocean", "Lake" }, { "shore", "Lake" }, { "swamp", "Lake" }, { "beach", "Lake" },
	{ "desert", "Desert" }, { "dunes", "Desert" }, { "mesa", "Desert" }, { "ice", "Tundra" },
	{ "tundra", "Tundra" }, { "snow", "Tundra" }, { "taiga", "Tundra" }, { "forest", "Forest" },
	{ "jungle", "Forest" }, { "grove", "Forest" }, { "mountain", "Mountains" }, { "hills", "Mountains" },
}
local CAVE_LEVEL, MOUNTAIN_LEVEL = -32, 64

---@param pos Vector
---@return string
function biomes.at(pos)
	local data = core.get_biome_data(pos)
	local name = data and core.get_biome_name(data.biome) or ""
	if biomes.registered[name] then
		return biomes.registered[name]
	elseif pos.y < CAVE_LEVEL then
		return "Caves"
	end
	for _, guess in ipairs(GUESSES) do
		if name:lower():find(guess[1], 1, true) then
			return guess[2]
		end
	end
	return pos.y > MOUNTAIN_LEVEL and "Mountains" or "Plains"
end

return biomes
