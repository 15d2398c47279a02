#include "compiler/lower/rewrites.h"
#include "compiler/source/text.h"

namespace shaderpack::rewrites {

void chunk_fade(Editor& editor) {
    if (!editor.is(Stage::Vertex) || !editor.context.program.draws_geometry ||
        !editor.mentions("mc_chunkFade"_sym) ||
        !contains(editor.context.configuration.pack->environment.features(), "FADE_VARIABLE")) {
        return;
    }
    // On terrain it is a variable, here that of a chunk which has faded in fully.
    editor.add_unless_declared("mc_chunkFade"_sym, editor.patch.family == Patch::Family::Sodium
                                                       ? "float mc_chunkFade = 1.0;"
                                                       : "const float mc_chunkFade = -1.0;");
}

}  // namespace shaderpack::rewrites
