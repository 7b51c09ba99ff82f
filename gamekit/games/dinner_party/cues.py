"""The words that the listener knows. An underscore joins the words of a phrase."""

CUES = {
    "agree": """yes yeah yep yup aye agree agreed right true correct exactly indeed sure certainly
        definitely absolutely ok okay of_course think_so fair_enough good_point a_point good_idea
        go_for_it go_ahead me_too quite_so totally afraid_so suppose_so guess_so hope_so say_so
        believe_so probably obviously clearly naturally cheers hear_hear why_not love_to gladly
        for_the_best sounds_good no_doubt kind_of sort_of a_bit a_little somewhat
        undoubtedly precisely do_it try stand_by mad_not crazy_not
        makes_sense might_as_well by_all_means you_bet""",
    "disagree": """no nope nah disagree wrong false untrue nonsense rubbish ridiculous mistaken
        doubt hardly not_at_all no_way not_really bad_idea on_the_contrary silly far_from_it
        turn_it_down refuse pretend pretending stop_pretending joking kidding too_late
        it_is_over no_chance forget_it the_opposite come_off_it as_if unlikely
        apart divorce split_up think_again""",
    "praise": """good great lovely wonderful beautiful gorgeous brilliant amazing fantastic clever
        smart kind nice sweet generous talented gifted charming handsome pretty stunning excellent
        superb perfect best love loves like_you like_him like_her like_it like_your admire proud
        brave honest fair genius delicious well_done awesome fine funny thoughtful masterpiece
        decent suits elegant radiant marvellous fabulous terrific incredible impressive adore
        talent courage reasonable patient loyal every_right happy_couple
        glorious splendid magnificent exquisite breathtaking glamorous fab cute attractive
        delightful remarkable outstanding special gift wise sensible caring
        strong noble sincere admirable respect deserve deserves never_looked_better suit
        glowing inspired genuine solid""",
    "criticise": """bad awful terrible horrible dreadful ugly stupid idiot fool selfish cruel rude
        lazy boring liar lied coward annoying useless pathetic hate worst nasty unfair unkind
        unreasonable childish ashamed fault blame shut_up jerk arrogant disgusting mess so_mean
        are_mean is_mean vain hopeless moron loser dishonest lying hiding cheat cheated betrayed
        overreacting miserable exhausted tired hideous crazy hysterical reckless irresponsible
        unforgivable shame disgrace ruined grow_up how_could_you how_dare should_have dull
        rough tacky bland ghastly grim shabby scruffy messy pale ill worn_out
        amateur mediocre garbage trash crap sucks poor unhappy nuts insane mad dramatic
        petty bitter spiteful harsh stubborn careless foolish dumb sneaky shameful appalling
        wicked monster bully hypocrite fake started_it too_far out_of_line out_of_order
        let_her_down let_him_down messed_up screwed_up""",
    "calm": """calm relax breathe breath easy peace stop settle quiet gently steady all_right
        alright not_worry not_fight not_shout not_argue cool_down chill talk_it
        to_each_other love_each_other
        be_okay be_ok be_fine there_there it_is_only it_is_just it_is_okay it_is_ok sit_down
        no_need never_mind makes_mistakes make_mistakes work_it_out""",
    "apologise": """sorry apologise apologize apology apologies forgive_me pardon my_fault
        my_mistake my_bad not_mean regret take_it_back take_that_back i_was_wrong only_joking
        just_joking just_kidding only_kidding i_should_not_have""",
    "leave": """goodbye bye farewell good_night goodnight i_am_leaving i_am_off i_will_leave
        i_should_go i_must_go i_will_go i_have_to_go i_need_to_go going_home go_home my_coat
        i_should_leave i_must_leave see_you_later out_of_here be_going better_go better_leave
        head_home head_off heading_home get_going call_it_a_night my_taxi a_taxi""",
}
FILLERS = ("to be honest", "to be fair", "in all honesty", "if you ask me")
"""These hold a cue, and mean nothing."""
OPPOSITES = {
    "agree": "disagree",
    "disagree": "agree",
    "praise": "criticise",
    "criticise": "praise",
}
NOT = {"not", "never", "hardly", "nothing", "nobody", "neither"}
ASKING = {"what", "who", "why", "how", "when", "where", "which", "tell", "about", "explain"}
PRONOUNS = (("she", "her", "wife"), ("he", "him", "his", "husband"))
YOU = {"you", "your", "yours"}

_HELPING = "am is are was were do does did can could should would will need must have has"
HELPING = set(_HELPING.split())
"""The verbs that a short answer ends on, as in "yes, we do", and that open a question."""

_SMALL = """i you he she it we they there that this a an the to of in on at for and or so be me my
    your him his her us our them one here any anyone anything all with about think just really"""
SMALL = set(_SMALL.split()) | HELPING | NOT | {"no"}
"""Words that say nothing of what a sentence is about."""

_EVERYDAY = """that this then than they them there these those with were will would could should
    have here your yours mine some same more most much must very really just look looks think
    thing things said says make made take time late last does done doing going being been come
    came well want went know little night tonight both from over ever never word world life live
    friend people mind find food mood fine five nine line wife sort story might light like place
    plate lose lost still stay start share chance change leave left meant wait worth worse
    honestly kindly fairly saving trying"""
EVERYDAY = set(_EVERYDAY.split())
"""These are never taken for a slip of some cue."""

SHORT = {"u": "you", "ur": "you are", "im": "i am", "cannot": "can not", "wont": "will not"}
SHORT |= {"cant": "can not", "youre": "you are", "hes": "he is", "shes": "she is", "its": "it is"}
ENDS = {"n't": " not", "'re": " are", "'m": " am", "'ll": " will", "'ve": " have", "'s": " is"}
ENDS |= {"'d": " would"}
