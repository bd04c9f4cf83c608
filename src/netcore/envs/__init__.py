"""Gymnasium environments. Importing this registers `netcore/Net-v0` and `netcore/Fifteen-v0`."""

from netcore._shared.errors import missing_extra

try:
    import gymnasium
except ImportError:
    raise ImportError(str(missing_extra("netcore.envs", "Gymnasium", "gym"))) from None

for _game in ("Net", "Fifteen"):
    gymnasium.register(
        f"netcore/{_game}-v0",
        entry_point=f"netcore.envs._{_game.lower()}:{_game}Env",
        vector_entry_point=f"netcore.envs._{_game.lower()}:{_game}VectorEnv",
    )
