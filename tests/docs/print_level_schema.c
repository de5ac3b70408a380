#include <shooter/rules.h>

#include <stdio.h>

int main(void)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlBuffer json = {0};
    pawl_kinds_write_schema(kinds, &json);
    bool printed = !json.failed && fputs(json.data, stdout) >= 0;
    pawl_buffer_free(&json);
    pawl_kinds_destroy(kinds);
    return printed ? 0 : 1;
}
