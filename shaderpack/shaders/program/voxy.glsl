// Voxy's terrain, opaque or TRANSLUCENT. It leaves the same marks as that of Distant Horizons.

#define IN_VOXY
#include "/lib/common.glsl"
#include "/lib/surface/block_materials.glsl"

#if defined TRANSLUCENT
    #include "/lib/light/ambient.glsl"
    #include "/lib/water/marker.glsl"
layout(location = 0) out vec4 layerOut;
layout(location = 1) out vec4 markerOut;
#else
    #include "/lib/surface/gbuffer.glsl"
layout(location = 0) out vec4 colorOut;
layout(location = 1) out vec4 normalOut;
layout(location = 2) out vec4 materialOut;
#endif

void voxy_emitFragment(VoxyFragmentParameters fragment) {
    // Faces come in pairs: down and up, north and south, west and east.
    vec3 normal = vec3(equal(uvec3(fragment.face >> 1), uvec3(2, 0, 1))) *
                  (float(fragment.face & 1u) * 2.0 - 1.0);
    vec2 light = saturate((fragment.lightMap * 16.0 - 0.5) / 15.0);
    vec4 color = fragment.sampledColour * fragment.tinting;
    int id = int(fragment.customId);

#if defined TRANSLUCENT
    layerOut = vec4(0.0);
    markerOut = vec4(0.0);
    float depth = linearDepth(vxProjInv, gl_FragCoord.z);
    if (id == ID_WATER) {
        markerOut = packWaterMarker(
            WaterMarker(true, depth, normal, fragment.tinting.rgb, light.y, openToSky(light.y)),
            0.5);
    } else {
        vec3 sunlight =
            keyLight() * saturate(dot(normal, keyDirection())) * openToSky(light.y) / PI;
        layerOut = vec4(srgbToLinear(color.rgb) * (surroundingLight(light) + sunlight), color.a);
    }
#else
    Surface surface = Surface(vec3(0.0), normal, normal, light, 1.0, color.rgb, vec4(0.0));
    applyBlockMaterial(surface, id);
    packSurface(surface, FROM_TERRAIN, colorOut, normalOut, materialOut);
#endif
}
