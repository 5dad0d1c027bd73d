"""The verb that creates tokens. Each game says where one goes."""

from typing import Any

from facedown.engines.deckgames.cards import TOKEN, Effect, Verb
from facedown.engines.deckgames.events import Fizzled
from facedown.engines.deckgames.state import Use


class CreateTokens(Verb):
    name = word = TOKEN
    text, amount, since = "create {amount} {word} token{s}", (1, 9), 2

    def is_possible(self, effect: Effect, use: Use[Any, Any]) -> bool:
        return not self.lacks_room(effect, use)

    async def apply(self, effect: Effect, use: Use[Any, Any]) -> None:
        state = use.side.state
        token = state.card_set.tokens[effect.word]
        for made in range(effect.amount):
            if lack := self.lacks_room(effect, use):
                use.side.report(Fizzled(f"A {token.name} token", lack))
                if state.bounds_tokens:
                    return
                continue
            await self.create(token, made, effect, use)
            if state.bounds_tokens:  # or those that die at once could be made by the million
                state.count_action()

    def lacks_room(self, effect: Effect, use: Any) -> str | None:
        raise NotImplementedError

    async def create(self, token: Any, made: int, effect: Effect, use: Any) -> None:
        """One more, after the number already `made`."""
        raise NotImplementedError
