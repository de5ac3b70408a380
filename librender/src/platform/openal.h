/* OpenAL's calls. On Windows they lead into OpenAL32.dll, which a player may lack: make none until
 * pawl_openal_load has passed. A call that is new to Pawl goes in both lists below. */
#ifndef PAWL_PLATFORM_OPENAL_H
#define PAWL_PLATFORM_OPENAL_H

#include <stdbool.h>

#include <AL/al.h>
#include <AL/alc.h>
#ifndef __EMSCRIPTEN__
#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#endif

#ifndef _WIN32

static inline bool pawl_openal_load(void)
{
    return true;
}

#else

bool pawl_openal_load(void);

/* clang-format off */
#define PAWL_OPENAL_CALLS(X) \
    X(alBufferData) X(alDeleteBuffers) X(alDeleteSources) X(alDistanceModel) X(alGenBuffers) \
    X(alGenSources) X(alGetSourcei) X(alListenerf) X(alListenerfv) X(alSourcePlay) \
    X(alSourceQueueBuffers) X(alSourceStop) X(alSourceUnqueueBuffers) X(alSourcef) X(alSourcefv) \
    X(alSourcei) X(alcCloseDevice) X(alcCreateContext) X(alcDestroyContext) \
    X(alcGetCurrentContext) X(alcGetIntegerv) X(alcLoopbackOpenDeviceSOFT) \
    X(alcMakeContextCurrent) X(alcOpenDevice) X(alcRenderSamplesSOFT)
/* clang-format on */

#define PAWL_DECLARE_CALL(name) extern __typeof__(name) *pawl_##name;
PAWL_OPENAL_CALLS(PAWL_DECLARE_CALL)

#define alBufferData pawl_alBufferData
#define alDeleteBuffers pawl_alDeleteBuffers
#define alDeleteSources pawl_alDeleteSources
#define alDistanceModel pawl_alDistanceModel
#define alGenBuffers pawl_alGenBuffers
#define alGenSources pawl_alGenSources
#define alGetSourcei pawl_alGetSourcei
#define alListenerf pawl_alListenerf
#define alListenerfv pawl_alListenerfv
#define alSourcePlay pawl_alSourcePlay
#define alSourceQueueBuffers pawl_alSourceQueueBuffers
#define alSourceStop pawl_alSourceStop
#define alSourceUnqueueBuffers pawl_alSourceUnqueueBuffers
#define alSourcef pawl_alSourcef
#define alSourcefv pawl_alSourcefv
#define alSourcei pawl_alSourcei
#define alcCloseDevice pawl_alcCloseDevice
#define alcCreateContext pawl_alcCreateContext
#define alcDestroyContext pawl_alcDestroyContext
#define alcGetCurrentContext pawl_alcGetCurrentContext
#define alcGetIntegerv pawl_alcGetIntegerv
#define alcLoopbackOpenDeviceSOFT pawl_alcLoopbackOpenDeviceSOFT
#define alcMakeContextCurrent pawl_alcMakeContextCurrent
#define alcOpenDevice pawl_alcOpenDevice
#define alcRenderSamplesSOFT pawl_alcRenderSamplesSOFT

#endif
#endif
