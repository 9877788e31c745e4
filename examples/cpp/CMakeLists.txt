cmake_minimum_required(VERSION 3.25)
project(plan_route LANGUAGES C CXX)

find_package(zoneroute 0.1 CONFIG REQUIRED)

add_executable(plan_route plan_route.cc)
target_link_libraries(plan_route PRIVATE zoneroute::client)
