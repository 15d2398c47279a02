#pragma once

#include "preview/panels/panels.h"
#include "preview/window/window.h"

namespace shaderpack::preview {

class Layout;

/// A key or a use of the mouse, and what it does. One table both runs them and lists them.
struct KeyUse {
    const char* name;
    const char* effect;
    const char* brief = nullptr;  ///< For those that are always listed below the picture.
    std::vector<int> keys;
    void (*run)(Layout& layout, int which) = nullptr;  ///< Takes the key's index in `keys`.
    bool repeats = false;
};

std::span<const KeyUse> key_uses();

/// To the right, up and forward, by the keys that are held.
vec3 heading_of(const Input& input);

/// Runs the use of the key that has just been pressed, if any.
void press_key(Layout& layout, const Input& input);

}  // namespace shaderpack::preview
