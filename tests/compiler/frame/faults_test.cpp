#include "compiler/source/disk.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

/// A fragment stage whose list is on line 2, and whose `extra` starts on line 3.
std::string drawing_to(const std::string& list, const std::string& extra = "") {
    return "#version 330 compatibility\n/* DRAWBUFFERS:" + list + " */\n" + extra +
           "\nvoid main() { gl_FragData[0] = vec4(1.0); }\n";
}

const std::string reads_shadows =
    "#version 330 compatibility\nuniform sampler2D shadowtex0;\nvoid main() { gl_FragData[0] = "
    "texture(shadowtex0, vec2(0)); }\n";

TEST_CASE("a full-screen pass needs targets of one size in every window", "[frame]") {
    const auto errors_with = [](const std::string& program, const std::string& sizes) {
        return errors_in({{program + ".fsh", drawing_to("14")}, {"shaders.properties", sizes}});
    };
    const Lines mixed = {"mixed-buffer-sizes deferred.fsh:2"};
    CHECK(errors_with("deferred", "size.buffer.gaux1 = 0.5 0.5") == mixed);
    CHECK(errors_with("deferred", "size.buffer.colortex1 = 1920 1080") == mixed);
    CHECK(errors_with("deferred", "size.buffer.colortex1 = 1.0 1.0").empty());
    CHECK(errors_with("deferred", "size.buffer.colortex1 = 0.5 8\nsize.buffer.gaux1 = 0.50 8")
              .empty());
    CHECK(errors_with("gbuffers_basic", "size.buffer.gaux1 = 0.5 0.5").empty());
}

TEST_CASE("a size that no driver can make is an error where it is used", "[frame]") {
    const auto errors_with = [](const std::string& size) {
        return errors_in(
            {{"composite.fsh", drawing_to("4")}, {"shaders.properties", "\nsize.buffer." + size}});
    };
    for (const char* size : {"colortex4 = 0 8", "gaux1 = 0.0001 1.0", "colortex0 = 40000 8"})
        CHECK(errors_with(size) == Lines{"impossible-buffer shaders.properties:2"});
    CHECK(errors_with("colortex5 = 0 0").empty());

    const std::string no_shadows = drawing_to("0", "const int shadowMapResolution = 0;");
    CHECK(errors_in({{"composite.fsh", no_shadows}}).empty());
    CHECK(errors_in({{"composite.fsh", no_shadows}, {"final.fsh", reads_shadows}}) ==
          Lines{"impossible-buffer composite.fsh:3"});
    CHECK(errors_in(
              {{"composite.fsh", drawing_to("0", "const int noiseTextureResolution = 100000;")}}) ==
          Lines{"impossible-buffer composite.fsh:3"});
}

TEST_CASE("a pass cannot need a buffer that does not exist", "[frame]") {
    CHECK(errors_in({{"composite.fsh", drawing_to("")}}) ==
          Lines{"impossible-buffer composite.fsh:2"});
    CHECK(errors_in({{"composite.fsh", drawing_to("0")},
                     {"shaders.properties", "flip.composite.colortex40 = true"}}) ==
          Lines{"impossible-buffer shaders.properties:1"});

    Files shadows = {{"shadowcomp.fsh", drawing_to("2")}, {"final.fsh", reads_shadows}};
    CHECK(errors_in(shadows) == Lines{"impossible-buffer shadowcomp.fsh:2"});
    shadows["shaders.properties"] = "iris.features.optional = HIGHER_SHADOWCOLOR";
    CHECK(errors_in(shadows).empty());
    shadows["shadowcomp.fsh"] = drawing_to("2", "const bool colortex9MipmapEnabled = true;");
    CHECK(errors_in(shadows) == Lines{"impossible-buffer shadowcomp.fsh:3"});

    Files indirect = {
        {"composite.csh", "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}"},
        {"shaders.properties", "indirect.composite = 1 0\niris.features.required = SSBO\n"}};
    CHECK(errors_in(indirect).empty());
    indirect["shaders.properties"] += "bufferObject.0 = 16\n";
    CHECK(errors_in(indirect) == Lines{"impossible-buffer shaders.properties:1"});
}

TEST_CASE("the sweep finds a value of a directive that stops the pack, and build refuses it",
          "[frame]") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"composite.fsh", drawing_to("0", "const int shadowMapResolution = 512; // [0 512]")},
         {"final.fsh", reads_shadows},
         {"shaders.properties", "screen = *"}}));
    CHECK(run({"check", pack.path()}).status == 0);
    CHECK(run({"check", pack.path(), "--sweep"}).status == 1);
    write_file(
        pack / "shaders/composite.fsh",
        drawing_to("0", "#define SIDE 512 // [512 65536]\nconst int shadowMapResolution = SIDE;"));
    CHECK(run({"check", pack.path()}).status == 0);
    CHECK(run({"check", pack.path(), "--sweep"}).status == 1);

    const TemporaryFolder mixed(
        with_vertex_stages({{"composite.fsh", drawing_to("01")},
                            {"shaders.properties", "size.buffer.colortex1 = 0.5 0.5"}}));
    CHECK(run({"build", mixed.path(), "-o", mixed / "out.zip"}).status == 1);
    CHECK_FALSE(std::filesystem::exists(mixed / "out.zip"));
}

}  // namespace
}  // namespace shaderpack::testing
