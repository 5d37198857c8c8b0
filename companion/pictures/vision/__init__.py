"""What runs in the photo process. Only this package loads OpenCV and Pillow."""
