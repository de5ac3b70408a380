#include "model.h"

bool pawl_models_supported(void)
{
    return false;
}

bool pawl_model_import(PawlModel *model, const char *path, PawlError *error)
{
    (void)model, (void)path;
    return pawl_fail(
        error, PAWL_CAUSE_USAGE, NULL,
        "this build reads no models: install assimp and configure with -Dmodels=enabled");
}
