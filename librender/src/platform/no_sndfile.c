/* For a system that has no libsndfile. */
#include "sound.h"

bool pawl_sound_decode_rare(PawlSamples *sound, const char *path, const PawlAllocator *allocator,
                            PawlError *error)
{
    (void)sound, (void)path, (void)allocator;
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "cannot read it as WAV or Ogg: this system plays only Ogg Vorbis, and WAV "
                     "that is not compressed");
}
