def takes_the_flag(scene):
    assert scene.run(60, until=lambda: scene.flag_state("blue") == "taken"), "the flag was not taken"
    return scene.time
