"""The action starters' palette, and their characters and things as rows of text.

Each letter is a colour. starter_art.py adds the dark outlines, and makes the sheets.
"""

INKS = {
    "k": "#2b2142", "w": "#fff6e6", "m": "#c9c3e0", "v": "#9a7bd8", "V": "#5f4b9b",
    "r": "#ffb0a8", "p": "#f0608a", "P": "#b83a6e", "s": "#ffd9b0", "y": "#ffd35c",
    "o": "#f2913d", "b": "#a8623f", "B": "#74413f", "g": "#8fd65a", "G": "#46a35e",
    "d": "#2a6b5c", "c": "#a5e8f0", "u": "#57a8e0", "U": "#3a62b0",
}  # fmt: skip

LEAVES = """
    ...gg...gg....  ..............  ..............  gg.........gg.
    ..gggG.gggg...  .gggg.ggg.....  ..ggg..ggg....  gggg.....gggg.
    ...ggGgGgg....  gggGGggGgg....  .gggGGgGggg...  ..ggGG.GGgg...
    .....GGG......  ...GGGGG......  .....GGG......  .....GGG......
"""
RADISH = """
    ....pppppp....  ....pppppp....
    ..pprrpppppp..  ..pprrpppppp..
    .pprppppppppp.  .pprppppppppp.
    .ppppwkpppwkp.  .pppppppppppp.
    .ppppkkpppkkp.  .ppppkkpppkkp.
    .Ppprrppkpprr.  .Ppprrppkpprr.
    ..wpwwpwwpww..  ..wpwwpwwpww..
    ...mwwwwwww...  ...mwwwwwww...
"""
LEGS = """
    ....w....w....  ..ww......ww..  .....w..w.....  ...ww....w....
    ....ww...ww...  ..............  .....ww.ww....  .........ww...
"""
SNAIL = """
    .........wk.wk  ..............
    ..oooo...ww.ww  ........wk.wk.
    .oyyooo...s.s.  ..oooo..ww.ww.
    oybbbboo..s.s.  .oyyooo...s.s.
    oobooobo.sssss  oybbbboo.sssss
    oobobobo.sskss  oobooobo.sskss
    ooobbobossrss.  oobobobossrss.
    .booobbsssss..  .bobbbbsssss..
    rssssssssssr..  .rsssssssssr..
"""
STAR = """
    ....y....  ....y....  ....y....  ....y....
    ...yyy...  ...yyy...  ....w....  ...yyy...
    yyywyyyyy  .yywyyyy.  ...ywy...  .yyyywyy.
    .yykykyy.  ..ykyky..  ...yyy...  ..yyyyy..
    ..yyyyy..  ..yyyyy..  ...yyy...  ..yyyyy..
    .yyyoyyy.  ..yyoyy..  ...yoy...  ..yyoyy..
    .yo...oy.  ..o...o..  ...o.o...  ..o...o..
"""
FLAG = """
    .yy...........  .yy...........
    .wmpppp.......  .wm...ppppp...
    .wmpppppppppp.  .wmpppppppppp.
    .wmppwpwppppp.  .wmppwpwpppp..
    .wmppwwwppp...  .wmppwwwppp...
    .wmpppwppppp..  .wmpppwpppppp.
    .wmPPPPpppppp.  .wmpppPPPPP...
    .wm....PPPP...  .wmPPP........
    .wm...........  .wm...........
    .wm...........  .wm...........
    .wm...........  .wm...........
    .wm...........  .wm...........
    .wm...........  .wm...........
    bbbb..........  bbbb..........
"""
THORNS = """
    ..w....w....w.
    ..w....w....w.
    .wwm..wwm..wwm
    .wmm..wmm..wmm
    .wmv..wmv..wmv
    wmmvvwmmvvwmmv
"""
FLOWERS = """
    ..w.........  .........p..
    .wyw.....r..  ..y.....pwp.
    ..w.....ryr.  .yoy.....p..
    ..G......r..  ..y......G..
    .gG..g...G..  ..Gg..g.gG..
    ..G..G..gG..  ..G...G..G..
"""
FROG = """
    ......oo......  ......oo......  ......oo......
    .....oyoo.....  .....oyoo.....  .....oyoo.....
    ..www.oo.www..  ..ggg.oo.ggg..  ..ggg.oo.ggg..
    .gwwkggggwwkg.  .gggggggggggg.  .gggggggggggg.
    .gwkkggggwkkg.  .gkkkggggkkkg.  .gggggggggggg.
    gggggggggggggg  gggggggggggggg  gggggggggggggg
    grrgkggggkgrrg  grrgkggggkgrrg  GggggggggggggG
    .ggggkkkkgggg.  .ggggkkkkgggg.  .GGggggggggGG.
    ..pppppppppp..  ..pppppppppp..  ..pppppppppp..
    .gGpPwwwwwgGg.  .gGpPwwwwwgGg.  .gGggbbbbggGg.
    ..GgwwwwwwgG..  ..GgwwwwwwgG..  ..GggbyybggG..
"""
FLIPPERS = """
    ...gg....gg...  ...gg....ggg..  ..ggg....gg...
    ..ggg....ggg..  ..ggg.........  .........ggg..
"""
SLIME = """
    ..............  ......vv......  ..............
    ..............  ....vvvvvv....  ..............
    .....vvvv.....  ...vmmvvvvv...  ..............
    ...vmmvvvvv...  ...vmvvvvvv...  ....vvvvvv....
    ..vmvvvvvvvv..  ..vvwkvvwkvv..  ..vmmvvvvvvv..
    .vvvwkvvwkvvv.  ..vvkkvvkkvv..  .vmvwkvvwkvvv.
    .vvvkkvvkkvvv.  ..vvvvkkvvvv..  vvvvkkvvkkvvvv
    .vvvvvkkvvvvv.  ..VvvvvvvvvV..  vvvvvvkkvvvvvv
    ..VVVVVVVVVV..  ...VVVVVVVV...  .VVVVVVVVVVVV.
"""
KEY = """
    .yyyy........
    ywwyyy.......
    yw..yyyyyyyyy
    yy..yyooooyoy
    yyyyyo....y.y
    .oooo.....o.o
"""
CAKE = """
    ......y.......  .......y......
    ......oy......  ......yo......
    ......cc......  ......cc......
    ......uu......  ......uu......
    ..wpwwwwwwpw..  ..wpwwwwwwpw..
    .wwwwwwwwwwww.  .wwwwwwwwwwww.
    .wpwwpwwwpwwp.  .wpwwpwwwpwwp.
    .pppwppwppppp.  .pppwppwppppp.
    .ssssssssssss.  .ssssssssssss.
    .PPPPPPPPPPPP.  .PPPPPPPPPPPP.
    mmmmmmmmmmmmmm  mmmmmmmmmmmmmm
"""
HEART = """
    .pp.pp.  .VV.VV.
    pwppppp  VVVVVVV
    ppppppP  VVVVVVV
    .ppppP.  .VVVVV.
    ..ppP..  ..VVV..
    ...P...  ...V...
"""
DOOR = """
    mmmmmmmmmmmmmmmm
    mvvkkkkkkkkkkvvm
    mvkbbBbbbbBbbkvm
    mkbbbBbbbbBbbbkm
    vkbbbBbbbbBbbbkv
    mkVVVVyyyyVVVVkm
    mkbbbyykkyybbbkm
    mkbbbyykkyybbbkm
    vkbbbyyykyybbbkv
    mkbbbyyykyybbbkm
    mkVVVVooooVVVVkm
    mkbbbBbbbbBbbbkm
    vkbbbBbbbbBbbbkv
    mkbbbBbbbbBbbbkm
    mkBBBBBBBBBBBBkm
    vkkkkkkkkkkkkkkv
"""
# X is the colour of the hat and the scarf.
PENGUIN = """
    ......ww......  ......ww......  ..............
    ....XXXXXX....  ....XXXXXX....  ..............
    ...XXXXXXXX...  ...XXXXXXXX...  ..............
    ..VVVwwVwwwV..  ..VVVwwVwwwV..  ..............
    ..VVwwkwwwkw..  ..VVwkkwwkkw..  ......ww......
    ..VVwwkwwwkw..  V.VVwwwwwwww.V  XX.....XXXXX..
    ..VVrwwooowr..  VVVVrwwooowrVV  .XXVVVXXXXXXX.
    ..XXXXXXXXXX..  .VXXXXXXXXXXV.  ..VVVXVVwwwww.
    .VVXXwwwwwwVV.  ..VXXwwwwwwV..  oVVVVXVwkkwkk.
    VVVXVwwwwwwVVV  ..VXVwwwwwwV..  oVVVVXVwwwwooo
    ..VVVwwwwwwV..  ..VVVwwwwwwV..  .VwwVXVrwwwww.
    ...VVmwwwwm...  ...VVmwwwwm...  ..wwwXXwwwww..
"""
FEET = """
    ...ooo..ooo...  ...ooo...oo...  ....oo..ooo...
    ..............  ..ooo.........  .........ooo..
"""
FISH = """
    ...ooo..o  ...UUU..U
    .oooooooo  .UUUUUUUU
    okoyoooo.  UUUUUUUU.
    .oyyyoooo  .UUUUUUUU
    ...ooo..o  ...UUU..U
"""
