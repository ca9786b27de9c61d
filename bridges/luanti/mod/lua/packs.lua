-- The wildkin/ folders of other mods. They are read here, inside Luanti's sandbox, which refuses a
-- link that leads out of the mods. Only JSON is taken, so none can bring native code.
local native = require("native")
local text = require("text")

local packs = {}

local MAX_BYTES, MAX_ENTRIES, MAX_DEPTH = 64 * 2 ^ 20, 20000, 12
local SECONDS_BETWEEN_SCANS = 1

---@class Pack
---@field mod string
---@field folder string
---@field files table<string, string>
---@field problem string? The last that was logged.

---@type Pack[]
local found = {}

---@param path string
---@return string
local function read_file(path)
	local allowed, file = pcall(io.open, path, "rb")
	if not allowed or not file then
		error(path .. " cannot be read, or is a link that leads out of the mods", 0)
	end
	local bytes = file:read(MAX_BYTES + 1) or ""
	file:close()
	return bytes
end

---@param pack Pack
---@param pause fun() Called after each file and folder.
---@return table<string, string>
local function read_files(pack, pause)
	local files, bytes, entries = {}, 0, 0
	local function count(size, depth)
		bytes, entries = bytes + size, entries + 1
		if bytes > MAX_BYTES or entries > MAX_ENTRIES or depth > MAX_DEPTH then
			error("a pack may have 64 MB in 20,000 files, 12 folders deep", 0)
		end
		pause()
	end
	local function walk(folder, depth)
		for _, name in ipairs(core.get_dir_list(pack.folder .. folder, false)) do
			if name:lower():find("^[^.].*%.json$") then
				local file = folder .. "/" .. name
				files[file] = read_file(pack.folder .. file)
				count(#files[file], depth)
			end
		end
		for _, name in ipairs(core.get_dir_list(pack.folder .. folder, true)) do
			count(0, depth)
			walk(folder .. "/" .. name, depth + 1)
		end
	end
	walk("Server", 1)
	return files
end

---@param first table<string, string>
---@param second table<string, string>
---@return boolean
local function includes(first, second)
	for name, bytes in pairs(second) do
		if first[name] ~= bytes then
			return false
		end
	end
	return true
end

---@param pack Pack
---@param problem string?
local function complain(pack, problem)
	if problem and problem ~= pack.problem then
		text.log("error", "the pack of the mod %s is not read: %s", pack.mod, problem)
	end
	pack.problem = problem
end

--- Hands the pack over if it has changed. The library sees that, and reloads.
---@param pack Pack
---@param pause fun()
local function scan(pack, pause)
	local files = read_files(pack, pause)
	if not includes(files, pack.files) or not includes(pack.files, files) then
		local put, problem = native.put_pack(pack.mod, files)
		if not put then
			error(problem, 0)
		end
		pack.files = files
	end
end

function packs.scan_all()
	for _, pack in ipairs(found) do
		complain(pack, select(2, pcall(scan, pack, function() end)))
	end
end

function packs.find()
	for _, mod in ipairs(core.get_modnames()) do
		local folder = core.get_modpath(mod)
		if table.indexof(core.get_dir_list(folder, true), "wildkin") > 0 then
			local pack = { mod = mod, folder = folder .. "/wildkin/", files = {} }
			complain(pack, select(2, native.put_pack(mod, pack.files)))
			found[#found + 1] = pack
		end
	end
	packs.scan_all()
end

-- Luanti tells no file's age, so watching means reading, which is spread over the steps.
---@type thread?
local scanning
local turn, next_scan = 0, 0.0

---@param now number
function packs.watch(now)
	if not scanning and #found > 0 and now >= next_scan then
		turn, scanning = turn % #found + 1, coroutine.create(scan)
	end
	if scanning then
		local _, problem = coroutine.resume(scanning, found[turn], coroutine.yield)
		if coroutine.status(scanning) == "dead" then
			complain(found[turn], problem)
			scanning, next_scan = nil, now + SECONDS_BETWEEN_SCANS
		end
	end
end

return packs
