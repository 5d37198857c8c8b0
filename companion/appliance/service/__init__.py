"""Installing the companion as a service, and taking it off again."""
