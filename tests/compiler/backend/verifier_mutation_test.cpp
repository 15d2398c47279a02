#include <random>

#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"
#include "tests/compiler/backend/verifier_bench.h"

namespace shaderpack::testing {
namespace {

/// Changes one thing after the directives: a word for another of its kind, or a statement removed
/// or repeated.
std::string mutated(const std::string& text, std::mt19937& random) {
    static const std::vector<Lines> families = {
        {"float", "int", "uint", "vec2", "vec3", "vec4", "ivec2", "mat3", "void"},
        {"0", "1", "2", "3", "0.5", "1.0", "40", "1u"},
        {"in", "out", "uniform", "const", "flat", "patch", "varying", "shared", "readonly", ""},
        {"break", "discard", "return", "continue"},
        {"triangles", "points", "lines", "quads", "triangle_strip"}};
    const std::size_t code = text.find('\n', text.rfind('#')) + 1;
    const auto views = split_words(std::string_view(text).substr(code));
    Lines words(views.begin(), views.end());
    const auto is_name = [](const std::string& word) {
        return Symbol::intern(word).kind() == SymbolKind::Identifier;
    };
    for (bool is_changed = false; !is_changed;) {
        const std::size_t at = random() % words.size();
        const auto family = std::ranges::find_if(
            families, [&](const Lines& each) { return contains(each, words[at]); });
        if (family != families.end()) {
            words[at] = (*family)[random() % family->size()];
        } else if (is_name(words[at])) {
            // One from close by is more often in scope.
            const std::size_t reach = random() % 2 == 0 ? 40 : words.size();
            const std::string other = words[at - random() % std::min(reach, at + 1)];
            if (!is_name(other)) continue;
            words[at] = random() % 16 == 0 ? "missing" : other;
        } else if (words[at] == ";") {
            std::size_t start = at;
            while (start > 0 && !contains(std::string(";{}"), words[start - 1][0])) --start;
            const Lines statement(words.begin() + std::ptrdiff_t(start),
                                  words.begin() + std::ptrdiff_t(at) + 1);
            std::fill_n(words.begin() + std::ptrdiff_t(start), statement.size(), "");
            if (random() % 2 == 0) words[start] = join(statement, " ") + " " + join(statement, " ");
        } else {
            continue;
        }
        is_changed = true;
    }
    return text.substr(0, code) + join(words, " ");
}

struct Verdicts {
    int passed = 0;
    int failed = 0;
};

void verify_mutations(VerifierBench& bench, const Files& sound, int rounds, Verdicts& verdicts) {
    std::mt19937 random(Catch::rngSeed());
    REQUIRE(bench.verify(sound) == 0U);
    Files files = sound;
    for (int round = 0; round < rounds; ++round) {
        // The longer of two, since that is where most can go wrong.
        const auto any = [&] { return &std::next(files.begin(), random() % files.size())->second; };
        std::string* one = any();
        if (std::string* other = any(); other->size() > one->size()) one = other;
        *one = mutated(*one, random);
        const auto errors = bench.verify(files);
        if (errors) ++(*errors == 0 ? verdicts.passed : verdicts.failed);
        // Changes pile up for a while, faulty ones too, so that remembered errors are reused.
        if (round % 3 == 0 || !errors) files = sound;
    }
}

const std::string legacy_vertex = R"(
attribute vec4 mc_Entity ; uniform mat4 gbufferModelView ; const int corners = 2 ;
varying vec2 uv ; varying vec4 tint ; varying vec3 taps [ corners ] ;
vec4 sway ( vec4 position , float amount ) { position . x += sin ( amount ) * 0.5 ; return position ; }
void main ( ) {
    uv = ( gl_TextureMatrix [ 0 ] * gl_MultiTexCoord0 ) . xy ; tint = gl_Color ;
    for ( int i = 0 ; i < corners ; i ++ ) taps [ i ] = gl_NormalMatrix * gl_Normal ;
    gl_Position = gl_ProjectionMatrix * gbufferModelView * sway ( gl_Vertex , mc_Entity . x ) ;
})";

const std::string legacy_fragment = R"(
uniform sampler2D gtexture ; uniform sampler2DShadow shadowtex0 ; const int corners = 2 ;
varying vec2 uv ; varying vec4 tint ; varying vec3 taps [ corners ] ;
void shade ( inout vec4 color , out float lit ) { lit = shadow2D ( shadowtex0 , taps [ 1 ] ) . r ; color *= lit ; }
void main ( ) {
    vec4 color = texture2D ( gtexture , uv ) * tint ; float lit ; shade ( color , lit ) ;
    if ( color . a < 0.5 ) discard ;
    gl_FragData [ 0 ] = color ; gl_FragData [ 1 ] = vec4 ( lit ) ;
})";

const std::string corner_vertex = R"(
out Corner { vec2 uv ; float height ; } corner ; uniform mat4 view ;
void main ( ) { corner . uv = vec2 ( 0.5 ) ; corner . height = 1.0 ; gl_Position = view [ 3 ] ; })";

const std::string shaded_fragment = R"(
in vec2 place ; flat in int side ; out vec4 color ;
void main ( ) { color = vec4 ( place , side , 1.0 ) ; })";

const std::string geometry = R"(
layout ( triangles ) in ; layout ( triangle_strip , max_vertices = 3 ) out ;
in Corner { vec2 uv ; float height ; } corners [ ] ; out vec2 place ; flat out int side ;
const int last = 2 ;
void emit ( int index ) { place = corners [ index ] . uv ; gl_Position = gl_in [ index ] . gl_Position ; EmitVertex ( ) ; }
void main ( ) {
    side = corners . length ( ) ; if ( corners [ last ] . height < 0.5 ) return ;
    for ( int i = 0 ; i <= last ; i ++ ) emit ( i ) ;
    EndPrimitive ( ) ;
})";

const std::string control = R"(
layout ( vertices = 3 ) out ;
in Corner { vec2 uv ; float height ; } corners [ ] ; out vec2 spots [ ] ; patch out float detail ;
float level ( int index ) { return corners [ index ] . height * 40 ; }
void main ( ) {
    spots [ gl_InvocationID ] = corners [ gl_InvocationID ] . uv ;
    gl_out [ gl_InvocationID ] . gl_Position = gl_in [ 0 ] . gl_Position ;
    barrier ( ) ;
    if ( gl_InvocationID == 0 ) { detail = level ( 1 ) ; gl_TessLevelOuter [ 2 ] = detail ; gl_TessLevelInner [ 0 ] = 1.0 ; }
})";

const std::string evaluation = R"(
layout ( triangles , equal_spacing ) in ;
in vec2 spots [ ] ; patch in float detail ; out vec2 place ; flat out int side ;
vec2 blend ( vec3 weights ) { return spots [ 0 ] * weights . x + spots [ 1 ] * weights . y ; }
void main ( ) { place = blend ( gl_TessCoord ) ; side = int ( detail ) ; gl_Position = gl_in [ 2 ] . gl_Position ; })";

const std::string compute = R"(
layout ( local_size_x = 2 , local_size_y = 3 ) in ; const ivec3 workGroups = ivec3 ( 1 , 1 , 1 ) ;
struct Cell { vec4 color ; uint count ; } ;
layout ( std430 , binding = 0 ) buffer Cells { uint total ; Cell cells [ ] ; } ;
layout ( rgba8 ) writeonly uniform image2D colorimg0 ; layout ( r32ui ) uniform uimage2D colorimg1 ;
shared float sums [ gl_WorkGroupSize . x ] ;
uint tally ( ivec2 texel ) { return imageAtomicAdd ( colorimg1 , texel , 1u ) + atomicAdd ( total , 1u ) ; }
void main ( ) {
    ivec2 texel = ivec2 ( gl_GlobalInvocationID . xy ) ; sums [ 1 ] = 0.5 ;
    barrier ( ) ;
    cells [ 40 ] . count = tally ( texel ) ; if ( cells . length ( ) < 2 ) return ;
    imageStore ( colorimg0 , texel , cells [ 0 ] . color * sums [ 0 ] ) ;
})";

TEST_CASE("no shortcut changes glslang's verdict, in any stage or version", "[backend]") {
    const Files plain = {{"final.vsh", verified_vertex}, {"final.fsh", verified_fragment}};
    const Files legacy = {{"gbuffers_terrain.vsh", legacy_vertex},
                          {"gbuffers_terrain.fsh", legacy_fragment}};
    const Files with_geometry = {
        {"final.vsh", corner_vertex}, {"final.gsh", geometry}, {"final.fsh", shaded_fragment}};
    const Files tessellated = {{"gbuffers_water.vsh", corner_vertex},
                               {"gbuffers_water.tcs", control},
                               {"gbuffers_water.tes", evaluation},
                               {"gbuffers_water.fsh", shaded_fragment}};
    const Files computing = {{"composite.csh", compute}};
    const std::pair<const char*, const Files&> programs[] = {{"330", plain},
                                                             {"410 core", plain},
                                                             {"460 compatibility", plain},
                                                             {"120", legacy},
                                                             {"130", legacy},
                                                             {"400 compatibility", legacy},
                                                             {"150", with_geometry},
                                                             {"430 core", with_geometry},
                                                             {"410", tessellated},
                                                             {"430", computing},
                                                             {"460 compatibility", computing}};
    const auto& [version, stages] = programs[GENERATE(range(0, 11))];
    Files files = stages;
    for (auto& [name, text] : files) text.insert(0, std::string("#version ") + version + '\n');
    VerifierBench bench;
    Verdicts verdicts;
    verify_mutations(bench, files, 400, verdicts);
    CHECK(verdicts.passed > 20);
    CHECK(verdicts.failed > 20);
}

TEST_CASE("no shortcut changes glslang's verdict on Snell's programs", "[backend]") {
    const Pack snell(PackFiles::open(SHADERPACK_SOURCE_DIR "/shaderpack"), {});
    const Configuration configuration(snell, {});
    Frontend frontend;
    VerifierBench bench;
    Verdicts verdicts;
    for (const Program& program : list_programs(configuration, "world0").programs) {
        if (program.patches.empty()) continue;
        const ParsedProgram parsed = frontend.parse(configuration, program);
        Files files;
        for (std::size_t index = 0; index < parsed.size(); ++index) {
            const std::filesystem::path path = program.stages[index].file->source->path();
            std::string& text = files[path.filename().string()] =
                print_header(*parsed[index]->tree);
            for (const Item& item : parsed[index]->tree->items) {
                for (const Symbol token : item->tokens) (text += token.text()) += ' ';
            }
        }
        verify_mutations(bench, files, 12, verdicts);
    }
    CHECK(verdicts.passed > 20);
    CHECK(verdicts.failed > 20);
}

}  // namespace
}  // namespace shaderpack::testing
