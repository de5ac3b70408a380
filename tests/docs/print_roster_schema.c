#include <shooter/roster.h>

#include <stdio.h>

int main(void)
{
    PawlBuffer json = {0};
    shooter_write_roster_schema(&json);
    bool printed = !json.failed && fputs(json.data, stdout) >= 0;
    pawl_buffer_free(&json);
    return printed ? 0 : 1;
}
