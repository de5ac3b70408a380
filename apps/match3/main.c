#include "app.h"

int main(int argc, char **argv)
{
    PawlHostDesc desc = app_host_desc();
    return pawl_host_run(&desc, argc, argv);
}
