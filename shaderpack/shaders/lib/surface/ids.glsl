// The numbers that block.properties and item.properties give to kinds of block.

#if !defined SURFACE_IDS_GLSL
#define SURFACE_IDS_GLSL

const int ID_PLAIN = 10000;
const int ID_WATER = 10001;
const int ID_GLASS = 10002;
const int ID_ICE = 10003;
const int ID_METAL = 10004;
const int ID_POLISHED = 10005;
const int ID_SNOW = 10006;
const int ID_SHADOW_CATCHER = 10007;
const int ID_ORE = 10008;
const int ID_OLD_ICE = 10009;

// Foliage. Plants are crossed sheets; those with two blocks have an ID for each.
const int ID_PLANT = 10010;
const int ID_PLANT_TOP = 10011;
const int ID_LEAVES = 10012;
const int ID_VINE = 10013;
const int ID_STILL_FOLIAGE = 10014;

// Sources of light, in the order of LAMPS in lamps.glsl.
const int ID_FIRE = 10020;
const int ID_TORCH = 10021;
const int ID_LAVA = 10022;
const int ID_END_PORTAL = 10035;

// A block that gives light and has no ID gets this one plus its light level.
const int ID_UNKNOWN_LAMP = 10100;

bool isPlant(int id) {
    return id == ID_PLANT || id == ID_PLANT_TOP;
}

bool isFoliage(int id) {
    return id >= ID_PLANT && id <= ID_STILL_FOLIAGE;
}

bool isKnownLamp(int id) {
    return id >= ID_FIRE && id <= ID_END_PORTAL;
}

#endif
