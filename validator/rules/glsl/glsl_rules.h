#pragma once

#include <span>

#include "validator/rules/glsl/stage_view.h"

/// The rules on GLSL, each in the file of its name. `program_rules.cpp` calls them.
namespace shaderpack {

// One stage.
void check_required_extensions(const StageView& stage, Diagnostics& diagnostics);
void check_redefined_built_ins(const StageView& stage, RuleMemory& memory,
                               Diagnostics& diagnostics);
void check_uninitialised_reads(const StageView& stage);
void check_unset_results(const StageView& stage);
/// Those that no buffer receives do not count.
void check_unset_outputs(const StageView& fragment, std::span<const Symbol> discarded);
void check_ambiguous_calls(const StageView& stage);
void check_conversions(const StageView& stage);
void check_reported_refusals(const StageView& stage);
void check_driver_dialect(const StageView& stage);
/// What the loader leaves as it is written, and a driver refuses.
void check_unrepaired_text(const StageView& stage, Diagnostics& diagnostics);
void check_attributes(const StageView& vertex);
void check_fragment_outputs(const StageView& fragment, const StageDirectives& directives,
                            ProgramFacts& facts, Diagnostics& diagnostics);
/// Also records the storage blocks.
void check_memory_limits(const StageView& stage, RuleMemory& memory, ProgramFacts& facts);
void record_uniforms(const StageView& stage, ProgramFacts& facts);
void record_level_reads(const StageView& stage, ProgramFacts& facts);

// One program.
void check_divergent_derivatives(std::span<const StageView> stages,
                                 const StageDirectives& directives);
void check_storage_races(std::span<const StageView> stages, const StageDirectives& directives);
void check_stage_interface(const StageView& earlier, const StageView& later);
void check_shared_declarations(std::span<const StageView> stages);
void check_sampler_limits(std::span<const StageView> stages);

// One frame.
void check_distant_programs(const FrameContext& frame, FrameDiagnostics& diagnostics);
void check_uniforms(const FrameContext& frame, FrameDiagnostics& diagnostics);
void check_samplers(const FrameContext& frame, const FramePlan& plan,
                    FrameDiagnostics& diagnostics);
void check_storage_buffers(const FrameContext& frame, FrameDiagnostics& diagnostics);
void check_mip_levels(const FrameContext& frame, const FramePlan& plan,
                      FrameDiagnostics& diagnostics);
void check_faulty_outputs(const FrameContext& frame, const FramePlan& plan,
                          FrameDiagnostics& diagnostics);
/// Last, as it keeps quiet where another rule has found the likelier cause.
void check_unread_buffers(const FrameContext& frame, const FramePlan& plan,
                          FrameDiagnostics& diagnostics);
void check_unsupported_features(const FrameContext& frame, FrameDiagnostics& diagnostics);

}  // namespace shaderpack
