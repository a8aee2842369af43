"""The bundled games. Each is whole in its folder, and uses only the public interface."""
