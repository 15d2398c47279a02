// The one use of glslang's private interface. It has no option for choosing built-ins, so the linker
// sends its construction of `TBuiltIns` here. CMake leaves this file out where that cannot be done,
// and glslang then sets up everything, with the same verdicts.

#include <new>
#include <string>

#include <glslang/MachineIndependent/Initialize.h>

#include "compiler/backend/built_ins/tables.h"

namespace shaderpack {
namespace {

/// Packs have no ray-tracing or mesh stages.
constexpr EShLanguage last_language = EShLangCompute;

class TrimmedBuiltIns final : public glslang::TBuiltIns {
public:
    using TBuiltIns::identifyBuiltIns;

    void initialize(int version, EProfile profile, const glslang::SpvVersion& spirv) override {
        TBuiltIns::initialize(version, profile, spirv);
        commonBuiltins = shared_declarations(commonBuiltins).c_str();
        for (int language = 0; language < EShLangCount; ++language) {
            glslang::TString& text = stageBuiltins[language];
            text = language <= last_language ? shared_declarations(text).c_str() : "";
        }
    }

    void initialize(const TBuiltInResource& limits, int version, EProfile profile,
                    const glslang::SpvVersion& spirv, EShLanguage language) override {
        TBuiltIns::initialize(limits, version, profile, spirv, language);
        commonBuiltins = limit_declarations(commonBuiltins).c_str();
    }

    void identifyBuiltIns(int version, EProfile profile, const glslang::SpvVersion& spirv,
                          EShLanguage language, glslang::TSymbolTable& table) override {
        if (language <= last_language)
            TBuiltIns::identifyBuiltIns(version, profile, spirv, language, table);
    }
};

static_assert(sizeof(TrimmedBuiltIns) == sizeof(glslang::TBuiltIns), "glslang allocates it");

}  // namespace
}  // namespace shaderpack

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): named by the linker
extern "C" void __wrap__ZN7glslang9TBuiltInsC1Ev(void* memory) {
    ::new (memory) shaderpack::TrimmedBuiltIns;
}
