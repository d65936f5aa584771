"""UT2004's class names for the modes, weapons, items and combos of its rules, and the way back."""

from collections.abc import Mapping

GAME_TYPES = {"dm": "BotDeathMatch", "tdm": "BotTeamGame", "ctf": "BotCTFGame", "ddom": "BotDoubleDomination"}

# Inventory classes, as in AIN, CWP and PLR.
WEAPONS = {
    "shield_gun": "XWeapons.ShieldGun",
    "assault_rifle": "XWeapons.AssaultRifle",
    "bio_rifle": "XWeapons.BioRifle",
    "shock_rifle": "XWeapons.ShockRifle",
    "link_gun": "XWeapons.LinkGun",
    "minigun": "XWeapons.Minigun",
    "flak_cannon": "XWeapons.FlakCannon",
    "rocket_launcher": "XWeapons.RocketLauncher",
    "lightning_gun": "XWeapons.SniperRifle",
    "sniper_rifle": "UTClassic.ClassicSniperRifle",
}
AMMO = {
    "shield_charge": "XWeapons.ShieldAmmo",
    "bullets": "XWeapons.AssaultAmmo",
    "grenades": "XWeapons.GrenadeAmmo",
    "bio": "XWeapons.BioAmmo",
    "shock": "XWeapons.ShockAmmo",
    "link": "XWeapons.LinkAmmo",
    "minigun": "XWeapons.MinigunAmmo",
    "flak": "XWeapons.FlakAmmo",
    "rockets": "XWeapons.RocketAmmo",
    "lightning": "XWeapons.SniperAmmo",
    "sniper": "UTClassic.ClassicSniperAmmo",
}

# Pickup classes by item type, as in INV, IPK and ADDINV.
PICKUPS = {
    **{weapon: f"{inventory}Pickup" for weapon, inventory in WEAPONS.items()},
    "assault_ammo": "XWeapons.AssaultAmmoPickup",
    "bio_ammo": "XWeapons.BioAmmoPickup",
    "shock_ammo": "XWeapons.ShockAmmoPickup",
    "link_ammo": "XWeapons.LinkAmmoPickup",
    "minigun_ammo": "XWeapons.MinigunAmmoPickup",
    "flak_ammo": "XWeapons.FlakAmmoPickup",
    "rocket_ammo": "XWeapons.RocketAmmoPickup",
    "lightning_ammo": "XWeapons.SniperAmmoPickup",
    "sniper_ammo": "UTClassic.ClassicSniperAmmoPickup",
    "health_vial": "XPickups.MiniHealthPack",
    "health_pack": "XPickups.HealthPack",
    "super_health": "XPickups.SuperHealthPack",
    "shield_pack": "XPickups.ShieldPack",
    "super_shield": "XPickups.SuperShieldPack",
    "double_damage": "XPickups.UDamagePack",
    "adrenaline": "XPickups.AdrenalinePickup",
}

# By weapon, and whether the mode is its secondary.
PROJECTILES = {
    ("assault_rifle", True): "XWeapons.Grenade",
    ("bio_rifle", False): "XWeapons.BioGlob",
    ("bio_rifle", True): "XWeapons.BioGlob",
    ("shock_rifle", True): "XWeapons.ShockProjectile",
    ("link_gun", False): "XWeapons.LinkProjectile",
    ("flak_cannon", False): "XWeapons.FlakChunk",
    ("flak_cannon", True): "XWeapons.FlakShell",
    ("rocket_launcher", False): "XWeapons.RocketProj",
    ("rocket_launcher", True): "XWeapons.RocketProj",
}

# By the cause of a death: the primary mode's, then the secondary's, then any others.
DAMAGE_TYPES = {
    "shield_gun": ("XWeapons.DamTypeShieldImpact",),
    "assault_rifle": ("XWeapons.DamTypeAssaultBullet", "XWeapons.DamTypeAssaultGrenade"),
    "bio_rifle": ("XWeapons.DamTypeBioGlob",),
    "shock_rifle": ("XWeapons.DamTypeShockBeam", "XWeapons.DamTypeShockBall", "XWeapons.DamTypeShockCombo"),
    "link_gun": ("XWeapons.DamTypeLinkPlasma", "XWeapons.DamTypeLinkShaft"),
    "minigun": ("XWeapons.DamTypeMinigunBullet", "XWeapons.DamTypeMinigunAlt"),
    "flak_cannon": ("XWeapons.DamTypeFlakChunk", "XWeapons.DamTypeFlakShell"),
    "rocket_launcher": ("XWeapons.DamTypeRocket", "XWeapons.DamTypeRocket", "XWeapons.DamTypeRocketHoming"),
    "lightning_gun": (
        "XWeapons.DamTypeSniperShot",
        "XWeapons.DamTypeSniperShot",
        "XWeapons.DamTypeSniperHeadShot",
    ),
    "sniper_rifle": (
        "UTClassic.DamTypeClassicSniper",
        "UTClassic.DamTypeClassicSniper",
        "UTClassic.DamTypeClassicHeadshot",
    ),
    "fall": ("Engine.Fell",),
    "hazard": ("Engine.FellLava",),
    "telefrag": ("Engine.DamTypeTelefragged", "XWeapons.DamTypeTeleFrag"),
    "suicide": ("Engine.Suicided", "Engine.DamageType"),
}

COMBOS = {
    "speed": "xGame.ComboSpeed",
    "booster": "xGame.ComboDefensive",
    "berserk": "xGame.ComboBerserk",
    "invisibility": "xGame.ComboInvis",
}


class Lookup:
    """Our name for a class. The game ignores case, and leaves out the package here and there."""

    def __init__(self, classes: Mapping[str, str]) -> None:
        self._names = {self._bare(unreal): name for unreal, name in classes.items()}

    def __call__(self, unreal: str | None) -> str:
        """Empty for a class that the rules lack."""
        return self._names.get(self._bare(unreal or ""), "")

    @staticmethod
    def _bare(unreal: str) -> str:
        return unreal.rpartition(".")[2].lower()


def reverse_lookup(classes: Mapping[str, str]) -> Lookup:
    return Lookup({unreal: name for name, unreal in classes.items()})


mode_of = reverse_lookup(GAME_TYPES)
weapon_of = reverse_lookup(WEAPONS)
item_of = reverse_lookup(PICKUPS)
combo_of = reverse_lookup(COMBOS)
cause_of = Lookup({unreal: cause for cause, types in DAMAGE_TYPES.items() for unreal in types})
weapon_of_projectile = Lookup({unreal: weapon for (weapon, _), unreal in PROJECTILES.items()})
