"""UT99's names for our modes, and for whatever there is nearest to each weapon and item of our rules."""

from fireteam.worlds.gamebots.protocol.classes import Lookup, reverse_lookup

GAME_TYPES = {"dm": "BotDeathMatchPlus", "tdm": "BotTeamGame", "ctf": "BotCTFGame", "dom": "BotDomination"}

WEAPONS = {
    "shield_gun": "Botpack.ImpactHammer",
    "assault_rifle": "Botpack.Enforcer",
    "bio_rifle": "Botpack.UT_BioRifle",
    "shock_rifle": "Botpack.ShockRifle",
    "link_gun": "Botpack.PulseGun",
    "minigun": "Botpack.Minigun2",
    "flak_cannon": "Botpack.UT_FlakCannon",
    "rocket_launcher": "Botpack.UT_Eightball",
    "lightning_gun": "Botpack.SniperRifle",
    "sniper_rifle": "UnrealI.Rifle",
}

# By item type. An item has the same class on the ground and in the inventory.
PICKUPS = {
    **WEAPONS,
    "assault_ammo": "Botpack.EClip",
    "bio_ammo": "Botpack.BioAmmo",
    "shock_ammo": "Botpack.ShockCore",
    "link_ammo": "Botpack.PAmmo",
    "minigun_ammo": "Botpack.MiniAmmo",
    "flak_ammo": "Botpack.FlakAmmo",
    "rocket_ammo": "Botpack.RocketPack",
    "lightning_ammo": "Botpack.BulletBox",
    "sniper_ammo": "UnrealI.RifleAmmo",
    "health_vial": "Botpack.HealthVial",
    "health_pack": "Botpack.MedBox",
    "super_health": "Botpack.HealthPack",
    "shield_pack": "Botpack.ThighPads",
    "super_shield": "Botpack.Armor2",
    "double_damage": "Botpack.UDamage",
    "adrenaline": "XPickups.AdrenalinePickup",  # UT99 has nothing like it
}

# By the cause of a death. All bullets share one, which is read as the first.
DAMAGE_TYPES = {
    "shield_gun": "impact",
    "assault_rifle": "shot",
    "bio_rifle": "Corroded",
    "shock_rifle": "jolted",
    "link_gun": "Pulsed",
    "minigun": "shot",
    "flak_cannon": "shredded",
    "rocket_launcher": "RocketDeath",
    "lightning_gun": "shot",
    "sniper_rifle": "shot",
    "fall": "Fell",
    "hazard": "Burned",
    "telefrag": "Gibbed",
    "suicide": "Suicided",
}

mode_of = reverse_lookup(GAME_TYPES)
weapon_of = reverse_lookup(WEAPONS)
item_of = reverse_lookup(PICKUPS)
cause_of = Lookup({kind: cause for cause, kind in reversed(DAMAGE_TYPES.items())})
