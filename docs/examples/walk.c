/* A level to walk through, with menus, settings, saves and replays. Usage: walk [LEVEL] */
#include <pawl/bridge.h>

int main(int argc, char **argv)
{
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "walk"});
    pawl_kinds_add_standard(kinds);
    int status = pawl_play(&(PawlGameDesc){.kinds = kinds, .title = "Walk", .level = "room.json"},
                           argc, argv);
    pawl_kinds_destroy(kinds);
    return status;
}
