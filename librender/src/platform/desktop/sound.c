#include "os.h"

#include <pawl/render/audio.h>

bool pawl_sound_allowed(void)
{
    return true;
}

ALCdevice *pawl_sound_open(bool loopback)
{
    if (!pawl_openal_load()) {
        return NULL;
    }
    return loopback ? alcLoopbackOpenDeviceSOFT(NULL) : pawl_os_open_sound();
}

ALCcontext *pawl_sound_create_context(ALCdevice *device, bool loopback)
{
    /* clang-format off */
    static const ALCint loopback_format[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_FREQUENCY, PAWL_AUDIO_LOOPBACK_RATE,
        ALC_HRTF_SOFT, ALC_FALSE,
        ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
        0,
    };
    static const ALCint any_format[] = {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0};
    /* clang-format on */
    return alcCreateContext(device, loopback ? loopback_format : any_format);
}

bool pawl_sound_connected(ALCdevice *device)
{
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(device, ALC_CONNECTED, 1, &connected);
    return connected;
}

void pawl_sound_render(ALCdevice *device, float *samples, size_t frames)
{
    alcRenderSamplesSOFT(device, samples, (ALCsizei)frames);
}
