-- Loads the native module, which is all that this mod does with Luanti's trust.
--
-- A mod that loaded earlier may have replaced any global, or left a debug hook or a finalizer to
-- watch us. So until `trusted` is dropped, nothing is called but what it holds, hooks and the
-- collector are off, and the path comes from this file's own name.
local trusted = core.request_insecure_environment()

---@type Native?, string?
local native, problem
if trusted then
	local hook, mask, count = trusted.debug.gethook()
	trusted.debug.sethook()
	trusted.collectgarbage("stop")
	local folder = trusted.string.match(trusted.debug.getinfo(1, "S").source, "^@(.*)/[^/]*$")
	local open, reason = trusted.package.loadlib(folder .. "/runtime/bridge.so", "luaopen_wildkin")
	if open then
		native = open()
	else
		problem = "its library cannot be loaded: " .. reason
	end
	local collectgarbage, sethook, type = trusted.collectgarbage, trusted.debug.sethook, trusted.type
	trusted = nil -- luacheck: ignore 311
	collectgarbage("restart")
	if type(hook) == "function" then
		sethook(hook, mask, count)
	end
else
	problem = "add wildkin to secure.trusted_mods in minetest.conf, and start the server again"
end

-- Luanti has no `require` for mods, so the files under lua/ get one of their own.
local folder = core.get_modpath("wildkin") .. "/lua/"
---@type table<string, any>
local modules = { native = native or {} }
local environment = setmetatable({}, { __index = _G })

---@param name string
function environment.require(name)
	if not modules[name] then
		modules[name] = setfenv(assert(loadfile(folder .. name .. ".lua")), environment)() or true
	end
	return modules[name]
end

-- The items and the API exist either way, so that inventories and other mods come to no harm.
wildkin = environment.require("api")
environment.require("food")
environment.require("chat")
environment.require("server").begin(problem)
