#include "renderer/debug/trials.h"

#include <cstring>

#include <epoxy/gl.h>

#include "renderer/session/session.h"

namespace shaderpack {
namespace {

constexpr int tally_binding = 14;

int slot_of(const Twin& twin, std::size_t output) {
    return glGetProgramResourceLocation(twin.gl->handle.id(), GL_PROGRAM_OUTPUT,
                                        twin.outputs[output].c_str());
}

/// Notes the channels that a target holds, or that blend into it.
TrialTally empty_tally(const PassRun& run, const Twin& twin) {
    constexpr std::uint32_t alpha = 8;
    TrialTally tally{.size = area_of(run)};
    for (std::size_t output = 0; output < twin.outputs.size(); ++output) {
        const Texture* target = TrialBench::target_of(run, twin, output);
        if (target == nullptr) continue;
        const int count = target->name() == screen_name ? 3 : target->format().components;
        const bool blends = glIsEnabledi(GL_BLEND, slot_of(twin, output)) == GL_TRUE &&
                            !target->format().is_integer();
        tally.kept_channels |= (((1U << count) - 1) | (blends ? alpha : 0)) << (4 * output);
        if (target->format().name.ends_with("16F"))
            tally.half_channels |= ((1U << count) - 1) << (4 * output);
    }
    return tally;
}

}  // namespace

const Texture* TrialBench::target_of(const PassRun& run, const Twin& twin, std::size_t output) {
    const int slot = slot_of(twin, output);
    return slot >= 0 && slot < std::ssize(run.targets) ? run.targets[slot] : nullptr;
}

void TrialBench::reset(const PassRun& run, const Twin& twin, const Trial& trial) {
    TrialTally empty = empty_tally(run, twin);
    empty.wanted_pixel = trial.wanted_pixel;
    const GLint location = glGetUniformLocation(twin.gl->handle.id(), "shaderpack_trial");
    words_ = twin.marks_pixels ? std::size_t{empty.size.x} * empty.size.y / 32 + 1 : 1;
    glProgramUniform4ui(twin.gl->handle.id(), location, trial.first_armed,
                        trial.last_armed + 1 - trial.first_armed, trial.lowest_recorded,
                        static_cast<GLuint>(trial.suspicion));
    std::vector<std::byte> contents(sizeof(empty) + 4 * words_);
    std::memcpy(contents.data(), &empty, sizeof(empty));
    buffer_ = make_buffer(contents);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, tally_binding, buffer_.id());
}

TrialTally TrialBench::tally() const {
    TrialTally tally;
    read_buffer(buffer_, 0, std::as_writable_bytes(std::span(&tally, 1)));
    return tally;
}

TrialTally TrialBench::run(const PassRun& run, const Twin& twin, const Trial& trial) {
    reset(run, twin, trial);
    run.rehearse(twin);
    return tally();
}

std::vector<std::uint32_t> TrialBench::marks() const {
    std::vector<std::uint32_t> marks(words_);
    read_buffer(buffer_, sizeof(TrialTally), std::as_writable_bytes(std::span(marks)));
    return marks;
}

}  // namespace shaderpack
