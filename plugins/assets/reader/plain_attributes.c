/* The attributes that the game's reference does not mark as computable. Wildkin computes any. */
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

#define ROLE_KEYS                                                                                  \
    "Debug|StartState|DefaultSubState|DisableDamageFlock|BusyStates|DisplayNames|OpaqueBlockSet|"  \
    "Inertia|InventorySize|HotbarSize|OffHandSlots|Armor|CollisionDistance|CollisionForceFalloff|" \
    "CollisionRadius|CollisionViewAngle|ApplyAvoidance|EntityAvoidanceStrength|StayInEnvironment|" \
    "AllowedEnvironments|FlockWeightAlignment|FlockWeightSeparation|FlockWeightCohesion|"          \
    "FlockInfluenceRange|PickupDropOnDeath|DespawnAnimationTime|SpawnViewDistance|"                \
    "CorpseStaysInFlock"

/* By Type, whatever its kind: no two kinds disagree on an attribute. NULL is every type. */
static const char *const plain[][2] = {
    {NULL, "Once|ActionsBlocking|ActionsAtomic|Continue|TreeMode|EpsilonSpeed|EpsilonAngle"},
    {"Abstract", ROLE_KEYS},
    {"Generic", ROLE_KEYS},
    {"Attack", "LineOfSight|AvoidFriendlyFire|BallisticMode|MeleeConeAngle|DamageFriendlies|"
               "SkipAiming"},
    {"Beacon", "ExpirationTime|SendCount|TargetSlot|ConsumeMessage|Rebind"},
    {"Count", "IncludeGroups|ExcludeGroups"},
    {"Damage", "Combat|Friendly|IncludeDoT|Drowning|Environment|Other|TargetSlot"},
    {"DelayDespawn", "Time|Shorten"},
    {"Despawn", "Force"},
    {"Dive", "MaxDiveSpeed|MaxFallSpeed|MaxSinkSpeed|Gravity|Acceleration|MaxRotationSpeed|"
             "MaxSwimTurnAngle|FastSwimThreshold|SwimDepth|SinkRatio|MinDiveDepth|MaxDiveDepth|"
             "MinDepthAboveGround|MinDepthBelowSurface|MinWaterDepth|MaxWaterDepth|"
             "DesiredDepthWeight"},
    {"DropItem", "ThrowSpeed|Distance|DropSector|PitchHigh"},
    {"Eval", "Expression"},
    {"Flock", "FlockStatus|FlockPlayerStatus|CheckCanJoin"},
    {"FlockBeacon", "SendTargetSlot|ExpirationTime|SendToSelf|SendToLeaderOnly"},
    {"FlockCombatDamage", "LeaderOnly"},
    {"FlockTarget", "Clear"},
    {"Fly", "MinAirSpeed|MaxClimbSpeed|MaxSinkSpeed|MaxFallSpeed|MaxSinkSpeedFluid|MaxClimbAngle|"
            "MaxSinkAngle|Acceleration|Deceleration|Gravity|MaxTurnSpeed|MaxRollAngle|MaxRollSpeed|"
            "RollDamping|FastFlyThreshold|AutoLevel|DesiredAltitudeWeight"},
    {"ForEach", "IsolatePerTarget"},
    {"InflictedDamage", "Target|FriendlyFire"},
    {"JoinFlock", "ForceJoin"},
    {"MotionController", "MotionController"},
    {"MovementState", "State"},
    {"Notify", "ExpirationTime|UseTargetSlot"},
    {"ParentState", "State|ClearHeadMotion|ClearBodyMotion"},
    {"Path", "StartAtNearestNode|PathWidth|NodeWidth|MinRelSpeed|MaxRelSpeed|MinWalkDistance|"
             "MaxWalkDistance|Direction|MinNodeDelay|MaxNodeDelay|UseNodeViewDirection|"
             "PickRandomAngle"},
    {"PickUpItem", "Hoover"},
    {"PlayAnimation", "Slot"},
    {"Sequence", "Blocking|Atomic|Looped|RestartOnActivate"},
    {"SetInteractable", "ShowPrompt"},
    {"SetLeashPosition", "ToCurrent|ToTarget"},
    {"SpotsMe", "ViewAngle|ViewTest|TestLineOfSight"},
    {"State", "State|ClearState|ClearHeadMotion|ClearBodyMotion|IgnoreMissingSetState"},
    {"TakeOff", "JumpSpeed"},
    {"Teleport", "OffsetRange|MaxYOffset|OffsetSector|Orientation"},
    {"Time", "CheckDay|CheckYear|ScaleDayTimeRange"},
    {"Timeout", "DelayAfter"},
    {"Timer", "State"},
    {"ToggleStateEvaluator", "On"},
    {"WanderInCircle", "Flock|UseSphere"},
    {"WanderInRect", "Width|Depth"},
};

void judge_computing(wk_reader *reader, const wk_field *field, const wk_json *written)
{
    const wk_json *type = json_member(reader->object, "Type");
    for (size_t i = 0; i < WK_COUNT(plain); i++) {
        if ((!plain[i][0] || (type && type->string && same_key(type->string, plain[i][0]))) &&
            wk_find_choice(plugin_of(reader), plain[i][1], field->name) >= 0) {
            WK_GAME_REFUSES(reader, written, "not-computable",
                            "only Wildkin computes \"%s\" here; write its value", field->name);
        }
    }
}
