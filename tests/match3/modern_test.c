/* Worked turns for each switch, combination and element. Pictures are as in stages.h; in a result,
 * `n` is a new tile, `E` an element and `_` an empty cell. */
#include "stages.h"

#include <string.h>

#define MODERN "'rules': 'modern'"
#define CLASSIC "'rules': 'classic'"
#define ONLY(name) "'rules': {'" name "': true}"
#define ELEMENT(traits, map) ", 'elements': [{'name': 'it', " traits ", 'map': [" map "]}]"
#define JELLY "'layer': 'under', 'damagedBy': ['match', 'effect']"
#define CRATE "'layer': 'tile', 'hits': 3, 'damagedBy': ['neighbour', 'effect']"
#define CHAIN "'layer': 'over', 'damagedBy': ['match', 'effect']"
#define WEED "'layer': 'tile', 'damagedBy': ['neighbour'], 'spreads': true"
#define INGREDIENT "'layer': 'tile', 'damagedBy': ['exit'], 'falls': true, 'swaps': true"

typedef struct Case {
    const char *claim, *features, *before;
    PawlSwap swap;
    const char *after;
    const char *hits; /* of the first element, as a picture */
} Case;

static PawlWorkedTurn play(const Case *given)
{
    static uint8_t draws[90];
    for (size_t i = 0; i < PAWL_COUNT(draws); i++) {
        draws[i] = (uint8_t)(10 + i);
    }
    char text[1024];
    pawl_format(text, sizeof text, "{%s}", given->features);
    const char *json = quoted(text);
    PawlIssues issues = {0};
    PawlJson features;
    assert_true(pawl_json_parse(&features, json, strlen(json), &issues));
    PawlWorkedTurn turn = board_from_picture(given->before);
    static const uint32_t first[] = {0};
    turn.script = (PawlDrawScript){draws, first, PAWL_COUNT(draws), PAWL_COUNT(first)};
    turn.swap = given->swap;
    turn.features = &features;
    pawl_worked_turn_play(&turn, NULL);
    assert_string_equal(issues.count ? issues.items[0].detail.message : "", "");
    pawl_json_free(&features);
    turn.features = NULL;
    return turn;
}

static char sign_of(int tile)
{
    return (char)(pawl_tile_is_element(tile)   ? 'E'
                  : pawl_tile_is_special(tile) ? "-|@*^"[tile - PAWL_TILE_FIRST_SPECIAL]
                  : tile > 9                   ? 'n'
                                               : "B#_123456789"[tile - PAWL_TILE_BLOCKER]);
}

/* With no `after`, the swap is to be rejected. */
static bool holds(const Case *given)
{
    PawlWorkedTurn turn = play(given);
    char tiles[128] = "";
    char hits[128] = "";
    for (int row = 0, at = 0; row < turn.rows; row++, at++) {
        for (int column = 0; column < turn.columns; column++, at++) {
            tiles[at] = sign_of(turn.tiles[row][column]);
            hits[at] = ".123456789"[turn.hits[0][row][column]];
        }
        tiles[at] = hits[at] = row + 1 < turn.rows ? ' ' : '\0';
    }
    bool right = turn.accepted == (given->after != NULL) &&
                 (!given->after || strcmp(tiles, given->after) == 0) &&
                 (!given->hits || strcmp(hits, given->hits) == 0);
    if (!right) {
        print_error("%s: %s, giving \"%s\" and \"%s\"\n", given->claim,
                    turn.accepted ? "accepted" : "rejected", tiles, hits);
    }
    return right;
}

static void check(const Case *cases, size_t count)
{
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        wrong += !holds(&cases[i]);
    }
    assert_int_equal(wrong, 0);
}

/* clang-format off */
#define RIGHTWARD(row, column) {{row, column}, {row, (column) + 1}}
#define DOWNWARD(row, column) {{row, column}, {(row) + 1, column}}
#define TAP(row, column) {{row, column}, {row, column}}

TEST(each_switch_changes_its_own_rule)
{
    static const Case cases[] = {
        {"a caught special vanishes", CLASSIC, "-12| 3456 5634", RIGHTWARD(0, 0), "nnnn 3456 5634"},
        {"a caught special fires", ONLY("chainReactions"), "-12| 3456 5634", RIGHTWARD(0, 0),
         "nnnn 345n 563n"},
        {"a chain goes on", ONLY("chainReactions"), "-12| 3456 563-", RIGHTWARD(0, 0),
         "nnnn nnnn 345n"},
        {"a caught bomb takes the commonest type", ONLY("chainReactions"), "-12@ 3456 5635",
         RIGHTWARD(0, 0), "nnnn n4nn 3636"},
        {"a new special is not caught", ONLY("chainReactions"), "11*1 2314 5656", DOWNWARD(0, 2),
         "nnnn 2nnn 5n-n"},
        {"an effect passes a blocker", CLASSIC, "-12B", RIGHTWARD(0, 0), "nnnB"},
        {"an effect breaks a blocker", ONLY("effectsHitObstacles"), "-12B", RIGHTWARD(0, 0), "nnnn"},
        {"six make nothing", CLASSIC, "112111 341567", DOWNWARD(0, 2), "nnnnnn 342567"},
        {"six make a bomb", ONLY("longLines"), "112111 341567", DOWNWARD(0, 2), "nn@nnn 342567"},
        {"a tap is no move", CLASSIC, "1-2 345", TAP(0, 1)},
        {"a tap fires", ONLY("tapToFire"), "1-2 345", TAP(0, 1), "nnn 345"},
        {"a regular cannot be tapped", ONLY("tapToFire"), "1-2 345", TAP(0, 0)},
        {"a fly takes its partner's type", CLASSIC ", 'objectives': [{'type': 'collect', "
         "'tileId': 4, 'target': 9}]", "^12314", RIGHTWARD(0, 0), "nn23n4"},
        {"a fly takes what is wanted", ONLY("smartDragonFly") ", 'objectives': [{'type': "
         "'collect', 'tileId': 4, 'target': 9}]", "^12314", RIGHTWARD(0, 0), "nn231n"},
        {"a fly goes for a blocker", MODERN, "^1231B", RIGHTWARD(0, 0), "nn231n"},
        {"a fly goes for wanted jelly", MODERN ELEMENT(JELLY, "'...x..'") ", 'objectives': "
         "[{'type': 'clear', 'element': 'it'}]", "^12314", RIGHTWARD(0, 0), "nn2n14", "......"},
        {"a fly digs beneath an ingredient", MODERN ELEMENT(INGREDIENT, "'...x', '....', '....'")
         ", 'objectives': [{'type': 'collect', 'element': 'it', 'target': 1}]", "^12. 3456 5634",
         RIGHTWARD(0, 0), "nn2n 345E 5634"},
        {"a switch comes off the modern set", "'rules': {'base': 'modern', 'tapToFire': false}",
         "1-2 345", TAP(0, 1)},
    };
    check(cases, PAWL_COUNT(cases));
}

#define AROUND(pair) "1234567 3456712 5671234 71" pair "456 2345671 4567123 6712345"

TEST(every_combination_has_its_shape)
{
    static const Case cases[] = {
        {"two Firecrackers clear 5 x 5", MODERN, AROUND("**"), RIGHTWARD(3, 2),
         "1nnnnn7 3nnnnn2 5nnnnn4 7nnnnn6 2nnnnn1 4234563 6712345"},
        {"a popper and a Firecracker clear three rows and columns", MODERN, AROUND("-*"),
         RIGHTWARD(3, 2), "nnnnnnn nnnnnnn nnnnnnn 12nnn67 34nnn12 45nnn23 67nnn45"},
        {"two poppers each fire both ways", MODERN, AROUND("--"), RIGHTWARD(3, 2),
         "nnnnnnn 12nn567 34nn712 56nn234 23nn671 45nn123 67nn345"},
        {"two bombs clear the board", MODERN, "@@1 2B| 456", RIGHTWARD(0, 0), "nnn nnn nnn"},
        {"a bomb turns a type into poppers", MODERN, "@|23145 6789167", RIGHTWARD(0, 0),
         "nn23n45 n789n67"},
        {"a bomb turns a type into Firecrackers", MODERN, "@*234156178", RIGHTWARD(0, 0),
         "nn23nnnnnn8"},
        {"a bomb turns a type into flies", MODERN, "@^2341516", RIGHTWARD(0, 0), "nnnnnn5n6"},
        {"a fly carries a popper", MODERN, "^|1234 5678B5 123412", RIGHTWARD(0, 0),
         "nn12n4 5678n5 1234n2"},
        {"a fly carries a Firecracker", MODERN, "^*1234B56", RIGHTWARD(0, 0), "nn123nnn6"},
        {"two flies become three", MODERN, "^^12345", RIGHTWARD(0, 0), "nnnnn45"},
    };
    check(cases, PAWL_COUNT(cases));
}

TEST(each_element_acts_by_its_traits)
{
    static const Case cases[] = {
        {"jelly goes with the match on it", CLASSIC ELEMENT(JELLY, "'x.xx', 'x...'"), "1121 3456",
         RIGHTWARD(0, 2), "nnn2 3456", "...1 1..."},
        {"jelly under a new special goes", CLASSIC ELEMENT(JELLY, "'xxxx', '....'"), "1121 3416",
         DOWNWARD(0, 2), "nn-n 3426", ".... ...."},
        {"an effect misses jelly", CLASSIC ELEMENT(JELLY, "'..x'"), "-12", RIGHTWARD(0, 0), "nnn", "..1"},
        {"an effect hits jelly", MODERN ELEMENT(JELLY, "'..x'"), "-12", RIGHTWARD(0, 0), "nnn", "..."},
        {"ice cracks once, from beside or above", CLASSIC ELEMENT("'layer': 'under', 'hits': 2, "
         "'damagedBy': ['neighbour']", "'.x..', 'x..x'"), "1121 3456", RIGHTWARD(0, 2), "nnn2 3456",
         ".1.. 1..2"},
        {"a crate takes one hit and holds up a column", CLASSIC ELEMENT(CRATE, "'....', '.x..', '....'"),
         "3456 5.34 1121", RIGHTWARD(2, 2), "n4n6 3E54 5n32", ".... .2.. ...."},
        {"a crate's last hit frees its cell", CLASSIC ELEMENT(CRATE, "'....', '.1..', '....'"),
         "3456 5.34 1121", RIGHTWARD(2, 2), "nnn6 3n54 5432", ".... .... ...."},
        {"each effect hits a crate", MODERN ELEMENT(CRATE, "'...x'"), "-1-.", RIGHTWARD(0, 0), "nnnE", "...1"},
        {"a crate does not swap", MODERN ELEMENT(CRATE, "'.x'"), "-.", RIGHTWARD(0, 0)},
        {"a chain takes the match", CLASSIC ELEMENT(CHAIN, "'x...'"), "1121", RIGHTWARD(0, 2), "1nn2", "...."},
        {"a chained tile does not swap", CLASSIC ELEMENT(CHAIN, "'...x'"), "1121", RIGHTWARD(0, 2)},
        {"a chained tile does not fall", CLASSIC ELEMENT(CHAIN, "'x...', '....'"), "3456 1121",
         RIGHTWARD(1, 2), "3nn6 n452", "1... ...."},
        {"a chained special is freed unfired", MODERN ELEMENT(CHAIN, "'..x', '...'"), "-1| 234",
         RIGHTWARD(0, 0), "nn| 234", "... ..."},
        {"a caged tile does not match", CLASSIC ELEMENT("'layer': 'over', 'matches': false, "
         "'damagedBy': ['neighbour']", "'x...'"), "1121", RIGHTWARD(0, 2)},
        {"an element matches as a type", CLASSIC ELEMENT("'layer': 'tile', 'matches': 1, 'hits': 2, "
         "'damagedBy': ['match']", "'x...'"), ".121", RIGHTWARD(0, 2), "Enn2", "1..."},
        {"a weed spreads when left alone", CLASSIC ELEMENT(WEED, "'.....x'"), "11213.",
         RIGHTWARD(0, 2), "nnn2EE", "....11"},
        {"a weed that is hit does not spread", CLASSIC ELEMENT(WEED, "'x.....x'"), ".11213.",
         RIGHTWARD(0, 3), "nnnn23E", "......1"},
        {"an ingredient leaves at the foot", CLASSIC ELEMENT(INGREDIENT, "'x...', '....'"),
         ".456 1121", RIGHTWARD(1, 2), "nnn6 n452", ".... ...."},
        {"an ingredient needs an exit", CLASSIC ELEMENT(INGREDIENT, "'x...', '....'")
         ", 'exits': [[1, 3]]", ".456 1121", RIGHTWARD(1, 2), "nnn6 E452"},
        {"an ingredient outlasts an effect", MODERN ELEMENT(INGREDIENT, "'..x', '...'"), "-1. 234",
         RIGHTWARD(0, 0), "nnE 234"},
    };
    check(cases, PAWL_COUNT(cases));
}

TEST(tiles_go_through_portals_round_obstacles_and_out_of_spawners)
{
    static const Case cases[] = {
        {"a portal feeds another column", "'portals': [{'from': [1, 4], 'to': [0, 0]}]",
         "34567 11218", RIGHTWARD(1, 2), "8nn6n 34527"},
        {"a gap fills in place", CLASSIC, "3456 5B84 6749 1121", RIGHTWARD(3, 2), "n4n6 3B54 5n89 6742"},
        {"a gap fills from the left", "'diagonalFalls': true", "3456 5B84 6749 1121", RIGHTWARD(3, 2),
         "n4n6 nB54 5389 6742"},
        {"a gap fills from the right", "'diagonalFalls': true", "#456 #B38 #749 1121", RIGHTWARD(3, 2),
         "#4n6 #Bn8 #539 n742"},
        {"a sheltered gap stays empty", "'diagonalFalls': true", "BB# -1#", RIGHTWARD(1, 0), "BB# __#"},
        {"a spawner can give nothing", "'spawners': [{'columns': [1], 'weights': {}}]", "1121",
         RIGHTWARD(0, 2), "n_n2"},
        {"a spawner drops one element at once", "'spawners': [{'columns': [1, 2], 'element': 'it'}]"
         ELEMENT(INGREDIENT, "'....', '....'"), "1121 3456", RIGHTWARD(0, 2), "nEn2 3456"},
    };
    check(cases, PAWL_COUNT(cases));
}
/* clang-format on */

/* Of the board's own regulars. A sign of 0 leaves a regular in its place. */
static uint32_t regulars_cleared(char first, char second)
{
    char picture[] = AROUND("89");
    char *pair = strchr(picture, '8');
    pair[0] = (char)(first ? first : '2');
    pair[1] = (char)(second ? second : '3');
    PawlWorkedTurn turn =
        play(&(Case){.features = MODERN, .before = picture, .swap = RIGHTWARD(3, 2)});
    uint32_t total = 0;
    for (int type = 1; type <= 9; type++) {
        total += turn.collected[type];
    }
    return total;
}

/* A Dragon Fly that carries a partner adds aim in place of numbers, as the cases above show. */
TEST(every_other_combination_clears_more_than_its_parts_together)
{
    static const char *const pairs[] = {"--", "-|", "||", "-*", "|*", "**",
                                        "@-", "@|", "@*", "@^", "@@", "^^"};
    for (size_t i = 0; i < PAWL_COUNT(pairs); i++) {
        enum { PARTNERS = 2 }; /* the regulars that stand where the pair would */
        char first = pairs[i][0];
        char second = pairs[i][1];
        uint32_t apart = regulars_cleared(first, 0) + regulars_cleared(0, second);
        assert_in_range(regulars_cleared(first, second) + PARTNERS, apart + 1, 99);
    }
}

TEST(the_score_counts_tiles_by_their_pass_specials_and_hits)
{
    Case three = {.features = CLASSIC, .before = "1121", .swap = RIGHTWARD(0, 2)};
    assert_int_equal(play(&three).score, 30);
    Case four = {.features = CLASSIC, .before = "1121 3416", .swap = DOWNWARD(0, 2)};
    assert_int_equal(play(&four).score, 30 + 60);
    Case cascade = {.features = CLASSIC, .before = "3224 1121", .swap = RIGHTWARD(1, 2)};
    assert_int_equal(play(&cascade).score, 30 + 2 * 30);
    three.features = CLASSIC ELEMENT(JELLY ", 'points': 7", "'xx..'");
    assert_int_equal(play(&three).score, 30 + 2 * 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_switch_changes_its_own_rule),
        cmocka_unit_test(every_combination_has_its_shape),
        cmocka_unit_test(each_element_acts_by_its_traits),
        cmocka_unit_test(tiles_go_through_portals_round_obstacles_and_out_of_spawners),
        cmocka_unit_test(every_other_combination_clears_more_than_its_parts_together),
        cmocka_unit_test(the_score_counts_tiles_by_their_pass_specials_and_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
