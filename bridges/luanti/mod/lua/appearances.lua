-- The mesh, skins and animations for each Appearance that a role may name.
local appearances = {}

---@class Animation
---@field frames {x: number, y: number}
---@field rate number Frames a second.
---@field loop boolean?
---@field speed number? Nodes a second that it covers at that rate and size 1.

---@class Appearance
---@field mesh string
---@field skins (string|string[])[] One is drawn for each creature: a texture, or one for each material.
---@field height number In nodes, at visual_size 1. It is scaled to the height of the hit box.
---@field yaw number? Radians to turn a mesh that does not face +Z.
---@field animations table<string, Animation>

---@type table<string, Appearance> By name in lower case.
local registered = {}

---@param name string
---@param appearance Appearance
function appearances.register(name, appearance)
	assert(type(appearance.mesh) == "string" and appearance.skins[1] and appearance.height > 0,
		"an appearance needs a mesh, skins and a height")
	appearance.animations = appearance.animations or {}
	registered[name:lower()] = appearance
end

---@param name string
---@param fallback string
---@return Appearance
function appearances.find(name, fallback)
	return registered[name:lower()] or registered[fallback:lower()]
end

---@param appearance Appearance
---@param number number Picks the skin.
---@return string[]
function appearances.textures(appearance, number)
	local skin = appearance.skins[number % #appearance.skins + 1]
	return type(skin) == "table" and skin or { skin }
end

for name, appearance in pairs(dofile(core.get_modpath("wildkin") .. "/models/models.lua")) do
	appearances.register(name, appearance)
end
registered.lamb = registered.sheep

return appearances
