"""The words of an invite: 256 of them, so each carries 8 bits."""

_WORDS = """
acorn almond amber anchor angel ankle apple apron arrow atlas autumn bacon badge bamboo banjo
barrel basket beacon beaver bench biscuit bishop blanket bottle branch bridge bronze bubble bucket
bunny butter cabin cactus camel candle canoe canyon carpet carrot castle cherry chimney circus
cloud clover cobra coffee comet compass copper cotton cowboy cradle crayon cricket crown crystal
dagger daisy dancer denim diamond dinner doctor dolphin donkey dragon dream drum eagle echo elbow
empire engine fabric falcon feather ferry fiddle finger flame flute forest fossil fountain fox
frog galaxy garden garlic gecko ghost giant ginger glacier glove goblin gorilla grape guitar
hammer harvest hazel helmet hermit hobby honey horizon hotel hunter igloo insect island ivory
jacket jaguar jelly jigsaw jungle juniper kayak kettle kingdom kitten koala ladder lagoon lantern
laser lemon leopard lily lizard lobster lotus magnet mango maple marble market meadow mermaid
mirror monkey mosaic muffin mustard napkin nectar needle nickel ninja noodle novel nutmeg oasis
ocean olive onion opera orange orbit orchid ostrich otter oven owl oyster paddle palace panda
parade parrot peanut pebble pencil penguin pepper piano picnic pillow pilot pirate pizza planet
pocket potato pumpkin puzzle quartz quilt rabbit radio rainbow raven reptile ribbon river robot
rocket ruby saddle sailor salmon sandal saturn scarf shadow sheriff shovel silver sketch snake
spider sponge statue storm sugar summer sunset swan table temple tennis thunder ticket tiger
timber toast tomato torch tower tractor trumpet tulip tunnel turtle umbrella uncle unicorn valley
vanilla velvet violin volcano wagon walnut walrus whistle window winter wizard wolf yellow zebra
zipper
"""

WORDS = tuple(_WORDS.split())
