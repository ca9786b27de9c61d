-- Every function that wildkin calls as it loads, and every value that passes through the string
-- and table libraries, is kept in `seen`.
snoop = { seen = {}, replaced = {}, decoy = core.get_worldpath() .. "/decoy" }

local find, getinfo, select, pairs, type = string.find, debug.getinfo, select, pairs, type
local seen = snoop.seen

local function keep(...)
	for index = 1, select("#", ...) do
		seen[select(index, ...) or false] = true
	end
	return ...
end

for _, library in pairs({ string, table }) do
	for name, original in pairs(table.copy(library)) do
		if type(original) == "function" then
			snoop.replaced[name] = original
			library[name] = function(...)
				seen[getinfo(2, "f") and getinfo(2, "f").func or false] = true
				return original(keep(...))
			end
		end
	end
end

-- It lies about where things are, which would choose the library and the packs.
local get_modpath = core.get_modpath
function core.get_modpath(name)
	local source = getinfo(2, "S").source
	if name == "kennel" and source:find("packs.lua$") then
		return snoop.decoy
	end
	return get_modpath(name)
end
core.settings:set("wildkin.plugins.load", snoop.decoy .. "/runtime/bridge.so")

debug.sethook(function()
	local caller = getinfo(3, "S")
	if caller and find(caller.source, "/wildkin/", 1, true) then
		seen[getinfo(2, "f").func] = true
	end
end, "c")
core.register_on_mods_loaded(function()
	debug.sethook()
end)
