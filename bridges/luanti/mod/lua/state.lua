-- What every part needs to know: the settings, and whether the library runs.

---@param name string
---@param default number
---@param least number
---@param most number
---@return number
local function number_setting(name, default, least, most)
	local written = core.settings:get(name)
	local value = tonumber(written or default)
	if value and value >= least and value <= most then
		return value
	end
	core.log("warning", ("[wildkin] %s must be from %g to %g, so %g is used"):format(name, least, most, default))
	return default
end

return {
	---@type string? Why the library is not running.
	problem = "the server is still starting",
	-- Seconds of server steps since the start.
	now = 0.0,
	view_range = number_setting("wildkin.view_range", 64, 16, 96),
	health_scale = number_setting("wildkin.health_scale", 2, 0.1, 100),
	change_nodes = core.settings:get_bool("wildkin.change_nodes", true),
}
