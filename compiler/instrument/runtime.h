#pragma once

#include "compiler/source/embedded.h"
#include "compiler/syntax/value_type.h"

/// What every kind of instrumenting adds to a stage.
namespace shaderpack {

bool is_mentioned(const StageTree& tree, Symbol name);

std::span<const EmbeddedFile> instrument_glsl();

/// A file of compiler/instrument/glsl, without its comments.
std::string runtime_glsl(std::string_view name);

/// Puts whole declarations before all others, or after them.
void add_first(StageTree& tree, std::string_view code, SyntaxStore& store);
void add_last(StageTree& tree, std::string_view code, SyntaxStore& store);

/// A shader to link beside `tree`, in which storage buffers and atomics can be used whatever its
/// version. With `skips_hidden`, fragments that fail the depth test do not run.
StageTree companion_of(const StageTree& tree, std::string code, bool skips_hidden,
                       SyntaxStore& store);

/// Runs `first` when `main` starts, and `last` on each way out of it but `discard`.
void frame_main(const Declaration& main, std::string_view first, std::string_view last,
                Edits& edits, SyntaxStore& store);

/// Whether `add_last_parameter` can change the functions of a name.
bool takes_last_parameter(Symbol function);
/// Gives each of the pack's functions one more parameter, and each call of one an argument for it.
void add_last_parameter(const Declaration& declaration, const GlobalScope& scope,
                        std::string_view parameter,
                        const std::function<std::string(Node call)>& argument, Edits& edits,
                        SyntaxStore& store);

/// Whether a stage of the program may write an image or a storage buffer.
bool writes_storage(std::span<const StageTree> stages);

/// What declares the global that an expression of `declaration` is a part of; null for any other.
const Declaration* global_behind(const Declaration& declaration, Node expression,
                                 const GlobalScope& scope);

}  // namespace shaderpack
