#include "os.h"

#include <pawl/render/audio.h>

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

bool pawl_sound_allowed(void)
{
    return true;
}

ALCdevice *pawl_sound_open(bool loopback)
{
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
        0,
    };
    /* clang-format on */
    return alcCreateContext(device, loopback ? loopback_format : NULL);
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
