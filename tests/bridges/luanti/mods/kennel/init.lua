wildkin.register_action("kennel:bark", function(event)
	core.chat_send_all("bark " .. event.amount .. " at " .. event.other:get_player_name())
end)

core.register_entity("kennel:dummy", {
	initial_properties = { hp_max = 100, collisionbox = { -0.4, -0.5, -0.4, 0.4, 0.5, 0.4 }, static_save = false },
})
wildkin.register_body("kennel:dummy", { role = "Sheep" })

wildkin.register_appearance("Greeter", { mesh = "character.b3d", skins = { "character.png" }, height = 1.8 })
