#include "model.h"

bool pawl_models_supported(void)
{
    return false;
}

PawlModelData *pawl_obj_load(const char *path, const PawlModelDesc *desc, PawlIssues *issues)
{
    (void)path, (void)desc;
    PawlError error;
    pawl_fail(&error, PAWL_CAUSE_USAGE, NULL,
              "this build reads no OBJ: export the model as glTF, or install assimp and configure "
              "with -Dmodels=enabled");
    pawl_issues_add_error(issues, &error);
    return NULL;
}
