#pragma once

#include "compiler/backend/verifier.h"
#include "compiler/frontend.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"

namespace shaderpack::testing {

/// One verifier and one store that see many versions of a program.
class VerifierBench {
public:
    /// Of a pack with one program. Returns how many errors it has, having required that they are
    /// those of a whole compile; nothing if it cannot be parsed.
    std::optional<std::size_t> verify(const Files& files) {
        const Configuration configuration(*packs_.emplace_back(load(files)), {});
        const Program program = list_programs(configuration, "").programs.at(0);
        Diagnostics diagnostics;
        const auto lowered = frontend_.lower(frontend_.parse(configuration, program), configuration,
                                             program, program.patches.at(0), diagnostics);
        if (lowered.empty()) return std::nullopt;
        const std::vector<CompilerError> errors = verifier.verify(lowered);
        std::string text;
        for (const auto& [name, contents] : files) text += fmt::format("{}:\n{}\n", name, contents);
        INFO(text);
        REQUIRE(listed(errors) == listed(compile_program(lowered)));
        return errors.size();
    }
    std::optional<std::size_t> verify(const std::string& vertex, const std::string& fragment) {
        return verify(
            {{"final.vsh", "#version 330\n" + vertex}, {"final.fsh", "#version 330\n" + fragment}});
    }

    ProofLog log;
    Verifier verifier{log};

private:
    static std::string listed(const std::vector<CompilerError>& errors) {
        std::string text;
        for (const CompilerError& error : errors) {
            text += fmt::format("{} {} {}:{} {} {}\n", int(error.phase), int(error.stage),
                                error.site.item, error.site.token, error.subject, error.text);
        }
        return text;
    }

    std::vector<std::unique_ptr<Pack>> packs_;
    Frontend frontend_;
};

// The words of these are apart, so that any can be changed.
inline const std::string verified_vertex = R"(
uniform float shared_time = 1.0 ; uniform mat4 view ;
out vec2 uv ; flat out int id ; out Block { vec3 tint ; } block ;
void main ( ) { uv = vec2 ( shared_time ) ; id = 1 ; block . tint = vec3 ( 0.5 ) ; gl_Position = view [ 3 ] ; }
)";

inline const std::string verified_fragment = R"(
uniform float shared_time = 1.0 ; uniform sampler2D image ;
in vec2 uv ; flat in int id ; in Block { vec3 tint ; } block ;
layout ( location = 0 ) out vec4 first ; layout ( location = 1 ) out vec4 second ;
const int count = 2 ; const int twice = count * 2 ; const float gain = 0.5 ;
struct Light { vec3 color ; float weights [ twice ] ; } ;
float scale = gain * 2.0 ;
float square ( float x ) { return x * x ; }
vec3 square ( vec3 x ) { return x * square ( gain ) ; }
float total ( Light light ) {
    float sum = 0.0 ;
    for ( int i = 0 ; i < twice ; i ++ ) { if ( sum > 1.0 ) break ; sum += light . weights [ i ] ; }
    return sum + light . weights [ 3 ] ;
}
void main ( ) {
    const int last = count - 1 ;
    vec3 color = square ( block . tint ) , other = color ;
    float pair [ 2 ] = float [ ] ( 1.0 , scale ) ;
    Light light ;
    if ( id == 1 ) { float color = pair [ last ] ; other *= color ; } else if ( id == 2 ) discard ; else other = color ;
    switch ( id ) { case 0 : color . x = 1.0 ; break ; case last : return ; }
    do { color += textureOffset ( image , uv , ivec2 ( last ) ) . rgb ; } while ( color . x < shared_time ) ;
    first = vec4 ( color + other , total ( light ) ) ;
    second = first ;
}
)";

}  // namespace shaderpack::testing
