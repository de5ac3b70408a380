/* pawl-render: window and devices, sprites and text, layouts, 3D and sound. It knows no rules. */
#ifndef PAWL_RENDER_H
#define PAWL_RENDER_H

#include <pawl/core.h>

#include <pawl/render/audio.h>
#include <pawl/render/camera.h>
#include <pawl/render/canvas.h>
#include <pawl/render/devices.h>
#include <pawl/render/effects.h>
#include <pawl/render/font.h>
#include <pawl/render/host.h>
#include <pawl/render/image.h>
#include <pawl/render/language.h>
#include <pawl/render/layout.h>
#include <pawl/render/material.h>
#include <pawl/render/menu.h>
#include <pawl/render/mesh.h>
#include <pawl/render/model.h>
#include <pawl/render/particles.h>
#include <pawl/render/pattern.h>
#include <pawl/render/puppet.h>
#include <pawl/render/scene.h>
#include <pawl/render/scenery.h>
#include <pawl/render/settings.h>
#include <pawl/render/terrain.h>
#include <pawl/render/texture.h>
#include <pawl/render/transform.h>
#include <pawl/render/tween.h>
#include <pawl/render/ui.h>
#include <pawl/render/watch.h>
#include <pawl/render/window.h>

#endif
