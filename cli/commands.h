#pragma once

#include "cli/command.h"

namespace shaderpack {

void define_check(Command& command);
void define_build(Command& command);
void define_options(Command& command);
void define_compile(Command& command);
void define_cost(Command& command);
void define_profile(Command& command);
void define_explain(Command& command);
void define_render(Command& command);
void define_preview(Command& command);
void define_debug(Command& command);
void define_test(Command& command);
void define_init(Command& command);
void define_lsp(Command& command);
void define_generate(Command& command);

struct CommandEntry {
    const char* name;
    const char* summary;
    void (*define)(Command&);
};

inline constexpr CommandEntry command_table[] = {
    {"check", "Validate the defaults and every profile, in every dimension", define_check},
    {"build", "Check the pack, then write a zip that players can load", define_build},
    {"options", "List options and profiles", define_options},
    {"compile", "Write each stage as GLSL, SPIR-V, MSL or HLSL", define_compile},
    {"cost", "Estimate each pass's and profile's time and memory, with no GPU", define_cost},
    {"profile", "Measure where a frame's time goes, by pass, function, line and option",
     define_profile},
    {"explain", "Describe a rule, or list them all", define_explain},
    {"render", "Draw a scene with the pack, without the game", define_render},
    {"preview", "Fly through a scene in a window that follows every save", define_preview},
    {"debug", "Follow one pixel through the frame, or show any value in a shader", define_debug},
    {"test", "Run the pack's own GLSL and picture tests", define_test},
    {"init", "Start a new pack, with presets, tests and a CI workflow", define_init},
    {"lsp", "Serve an editor over the Language Server Protocol", define_lsp},
    {"generate", "Print shell completions or the man page", define_generate},
};

}  // namespace shaderpack
