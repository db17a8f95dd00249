"""Print the configuration."""

import sysconfig

if __name__ == "__main__":
    print(f'Platform: "{sysconfig.get_platform()}"\nPython version: "{sysconfig.get_python_version()}"')
    print(f'Current installation scheme: "{sysconfig.get_default_scheme()}"')
    for title, table in ("Paths", sysconfig.get_paths()), ("Variables", sysconfig.get_config_vars()):
        print(f"\n{title}: ", *(f'\t{name} = "{table[name]}"' for name in sorted(table)), sep="\n")
