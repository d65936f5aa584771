"""How UT2004's own bots weigh enemies, weapons and items."""

import fireteam as ft

GOOD_WEAPON = 0.5  # rating
_SECONDS_A_THOUSAND = 1000 / 440  # the game's distances are given in thousands of units, at its run speed


def thousands(bot: ft.Bot, count: float) -> float:
    """One of the game's own distances, in this world's units."""
    return count * _SECONDS_A_THOUSAND * bot.rules.movement.run_speed


def own_rating(bot: ft.Bot) -> float:
    """Of the best weapon that the bot can fire, at a middling distance."""
    weapons, distance, best = bot.rules.weapons, thousands(bot, 0.6), 0.0
    for name in ft.loaded_weapons(bot.rules, bot.me):
        if (rating := weapons[name].rating(distance)) > best:
            best = rating
    return best


def relative_strength(bot: ft.Bot, enemy: ft.Contact) -> float:
    """Above 0 if the enemy looks the stronger. Its health cannot be seen, so it is taken to be whole."""
    weapons, distance = bot.rules.weapons, bot.distance_to(enemy)
    ours = weapons[bot.me.weapon].rating(distance)
    theirs = weapons[enemy.weapon].rating(distance) if enemy.weapon else GOOD_WEAPON
    strength = 0.01 * (bot.rules.start_health - bot.health) + (theirs - ours) / 2
    if ours < GOOD_WEAPON:
        strength += 0.6 if theirs > GOOD_WEAPON else 0.3
    height = (enemy.position.z - bot.position.z) / thousands(bot, 0.32)
    return strength + (0.2 if height > 1 else -0.15 if height < -1 else 0.0)


def threat(bot: ft.Bot, enemy: ft.Contact, present: ft.Contact | None) -> float:
    distance = bot.distance_to(enemy) / thousands(bot, 1)
    value = min(max(relative_strength(bot, enemy), 0.0), 1.0)
    value += 0.2 * ((distance < 2.0) + (distance < 1.5) + (distance < 1.0) + (distance < 0.5))
    if enemy.has_flag:
        about_to_score = enemy.position.distance(bot.enemy_flag.base) < thousands(bot, 2)
        value += 6.0 if distance < 1.5 or about_to_score else 1.5
    return value + (0.5 if enemy is present else 0.0)


def best_weapon(bot: ft.Bot, distance: float) -> ft.Choice:
    rules, me, dice = bot.rules, bot.me, bot.random
    best, best_rating = me.weapon, 0.0
    for name in ft.loaded_weapons(rules, me):
        rating = rules.weapons[name].rating(distance)
        if name == me.weapon:
            rating += 0.65 - 0.1 * bot.skill if bot.skill < 5 and rating >= GOOD_WEAPON else 0.15
        rating += 0.05 * dice.random()
        if rating > best_rating:
            best, best_rating = name, rating
    near, far, chance = rules.weapons[best].secondary_when
    secondary = near <= distance <= far and dice.random() < chance and ft.is_loaded(rules, me, (best, True))
    return ft.Choice(best, secondary)


def desirability(bot: ft.Bot, item: ft.Item, well_armed: bool) -> float:
    facts, gain = bot.rules.items[item.type], bot.gain(item)
    if item.category == "health":
        gain *= 1.7 if well_armed else 1.0
        if facts.cap > bot.rules.start_health or bot.health < 45:
            return min(0.03 * gain, 2.2)
        return min(0.017 * (max(gain, 25) if gain > 6 else gain), 2.0)
    if item.category == "armor":
        return 0.0195 * gain
    if item.category == "weapon":
        return facts.desirability * gain * (1.0 if well_armed else 2.0)
    return facts.desirability * min(gain, 1.0)
