/* pawl-shooter */
#include "shooter_game.h"

int main(int argc, char **argv)
{
    static Presenter presenter;
    PawlKinds *kinds = shooter_kinds_create(NULL);
    const PawlGameDesc game = shooter_game(kinds, &presenter);
    int status = pawl_play(&game, argc, argv);
    pawl_kinds_destroy(kinds);
    return status;
}
